//! The ordered search: single edits of the project, and further edits on top of its best partial fix.

use std::time::Duration;

use regraft_core::{Error, Result};
use regraft_engine::{Baseline, PreparedProject, QuickSurvey, inquiry, measure};

use super::fix::Fix;
use super::lane::{Gain, Lane, Wanted};
use super::ranking::consider;
use super::{Context, End, Event, MOST_ALTERNATIVES, Report, algorithm};

/// After the first patch, the search goes on for as many candidates and as long again as that took,
/// within these least amounts.
const FURTHER_CANDIDATES: usize = 1000;
const FURTHER_TIME: Duration = Duration::from_secs(20);
/// How much less likely than a patch that may overfit a candidate may be, and still be tried.
const WORTH_TRYING: f64 = 0.005;
/// Candidates that a single edit gets to do better than a partial fix, before that is built on.
const BEFORE_COMBINING: usize = 48;

pub(super) fn run(context: Context, bench: &PreparedProject, report: &mut Report) -> Result<End> {
    let baseline = context.survey().measure(bench)?;
    let Some(mut root) = open(context, bench, baseline, report)? else {
        return Ok(End::NothingFails);
    };
    if root.judge.baseline.load_error().is_some() {
        // Which tests there are can be learnt only from a variant on which they load.
        let loaded = match loading_variant(context, &mut root, report)? {
            Ok(loaded) => loaded,
            Err(end) => return Ok(end),
        };
        let baseline = context.survey().measure_expecting(bench, &loaded)?;
        root = open(context, bench, baseline, report)?.ok_or_else(|| {
            Error::Input("the tests load only some of the time, so no patch can be judged".into())
        })?;
    }
    match context.options.algorithm {
        Some(chosen) => algorithm::run(context, chosen, &root, report),
        None => Search::new(context, root).run(report),
    }
}

/// The project's own lane, if a test fails.
fn open(
    context: Context,
    bench: &PreparedProject,
    baseline: Baseline,
    report: &mut Report,
) -> Result<Option<Lane>> {
    measure::check_names(&baseline, bench, &context.options.to_fix)?;
    report.baseline = Some(baseline.clone());
    if baseline.failing().is_empty() {
        return match inquiry::command_failure(&baseline, bench, context.hang_timeout())? {
            Some(complaint) => Err(Error::Input(format!(
                "no single test fails, so there is none to repair by; yet {complaint}"
            ))),
            None => Ok(None),
        };
    }
    (context.on_event)(Event::Measured(&baseline));
    report.out_of_reach = inquiry::out_of_reach(&baseline, bench)?;
    let lane = Lane::new(context, Fix::default(), bench.clone(), baseline)?;
    report.suspects = lane.agenda.suspects.clone();
    if lane.code.lines.points().is_empty() {
        let usual = "every target is empty or holds tests, and tests are never edited; keep the \
                     code in a file of its own, or check --target";
        return Err(Error::Input(
            report.out_of_reach.take().unwrap_or(usual.into()),
        ));
    }
    Ok(Some(lane))
}

/// The baseline of the first variant on which the tests load.
fn loading_variant(
    context: Context,
    lane: &mut Lane,
    report: &mut Report,
) -> Result<Result<Baseline, End>> {
    let wanted = Wanted {
        below: 1,
        chance: 0.0,
    };
    let survey = QuickSurvey {
        to_fix: &[],
        ..context.survey()
    };
    while !is_over(context, lane)? {
        let Some(gains) = lane.round(context, wanted, report)? else {
            return Ok(Err(End::Exhausted));
        };
        for Gain { step, .. } in gains {
            let fix = Fix::default().then(step, lane.judge.bench.targets());
            if let Some((_, baseline)) = measure(&survey, &lane.judge.bench, &fix)? {
                return Ok(Ok(baseline));
            }
        }
    }
    Ok(Err(End::OutOfTime))
}

/// The project with a fix in it, and its baseline; None if the fix leaves no test to measure.
fn measure(
    survey: &QuickSurvey,
    bench: &PreparedProject,
    fix: &Fix,
) -> Result<Option<(PreparedProject, Baseline)>> {
    let bench = bench.with_variant(&fix.variant(bench.targets()));
    let has_tests =
        |it: &Baseline| it.failing().len() + it.passing().len() > 0 && it.load_error().is_none();
    match survey.measure(&bench) {
        Ok(baseline) => Ok(has_tests(&baseline).then_some((bench, baseline))),
        Err(Error::Input(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn is_over(context: Context, lane: &Lane) -> Result<bool> {
    let seconds = lane.judge.engine(0)?.suite().seconds();
    Ok(context.clock.is_too_late_for(2.0 * seconds))
}

struct Search<'a> {
    context: Context<'a>,
    root: Lane,
    /// The lane of a partial fix.
    deeper: Option<Lane>,
    /// The count of candidates from which the report's partial fix is due a lane.
    combine_at: Option<usize>,
    /// The count of candidates and the time at which to stop looking for a better patch.
    enough: Option<(usize, Duration)>,
}

impl<'a> Search<'a> {
    fn new(context: Context<'a>, root: Lane) -> Self {
        Self {
            context,
            root,
            deeper: None,
            combine_at: None,
            enough: None,
        }
    }

    fn run(mut self, report: &mut Report) -> Result<End> {
        while !is_over(self.context, &self.root)? {
            if self.has_enough(report) {
                return Ok(End::Settled);
            }
            let has_more = self.round(false, report)?;
            let is_due = |count| !has_more || report.candidates() >= count;
            if self.combine_at.take_if(|count| is_due(*count)).is_some() {
                self.descend(report)?;
            }
            if !self.round(true, report)? && !has_more && self.combine_at.is_none() {
                let is_settled = !self.context.options.all && !report.repairs.is_empty();
                return Ok(if is_settled {
                    End::Settled
                } else {
                    End::Exhausted
                });
            }
        }
        Ok(End::OutOfTime)
    }

    fn has_enough(&mut self, report: &Report) -> bool {
        if self.context.options.all || report.repairs.is_empty() {
            return report.repairs.len() >= MOST_ALTERNATIVES;
        }
        let (count, time) = (report.candidates(), self.context.clock.elapsed());
        let enough = (
            count + count.max(FURTHER_CANDIDATES),
            time + time.max(FURTHER_TIME),
        );
        let (most, latest) = *self.enough.get_or_insert(enough);
        count >= most || time >= latest
    }

    /// One round of a lane. False if it has nothing left that could be better than what is known.
    fn round(&mut self, is_deeper: bool, report: &mut Report) -> Result<bool> {
        let lane = match &mut self.deeper {
            _ if !is_deeper => &mut self.root,
            Some(deeper) => deeper,
            None => return Ok(false),
        };
        let best = report.repairs.first().filter(|_| !self.context.options.all);
        // Only a likelier patch can come before one without signs of overfitting.
        let to_beat = best.map_or(0.0, |best| match best.may_overfit() {
            true => best.fix.chance() * WORTH_TRYING,
            false => best.fix.chance(),
        });
        let below = match &report.partial {
            _ if !report.repairs.is_empty() => 1,
            // One that takes code away gives way to an equal one that does not.
            Some((fix, failing)) => failing + usize::from(fix.drops_behaviour()),
            None => lane.failing,
        };
        let wanted = Wanted {
            below: below.min(lane.failing),
            chance: to_beat / lane.base.chance(),
        };
        let Some(gains) = lane.round(self.context, wanted, report)? else {
            return Ok(false);
        };
        let base = lane.base.clone();
        for Gain { step, failing } in gains {
            match base.then(step, self.root.judge.bench.targets()) {
                fix if failing == 0 => consider(self.context, &self.root, fix, report)?,
                fix => self.note_partial(fix, failing, report),
            }
        }
        Ok(true)
    }

    fn note_partial(&mut self, fix: Fix, failing: usize, report: &mut Report) {
        let merit = |fix: &Fix, failing| (failing, fix.drops_behaviour());
        let known = report.partial.as_ref();
        if known.is_none_or(|(best, fewest)| merit(&fix, failing) < merit(best, *fewest))
            && (self.root.code).keeps_doctests(&fix.variant(self.root.judge.bench.targets()))
        {
            (self.context.on_event)(Event::Partial(&fix, failing));
            report.partial = Some((fix, failing));
            (self.combine_at).get_or_insert(report.candidates() + BEFORE_COMBINING);
        }
    }

    /// The tests are measured anew, since they may now get to code that they did not reach.
    fn descend(&mut self, report: &Report) -> Result<()> {
        let is_wanted = report.repairs.is_empty();
        if let Some((fix, _)) = report.partial.as_ref().filter(|_| is_wanted)
            && let Some((bench, baseline)) =
                measure(&self.context.survey(), &self.root.judge.bench, fix)?
        {
            self.deeper = Some(Lane::new(self.context, fix.clone(), bench, baseline)?);
        }
        Ok(())
    }
}
