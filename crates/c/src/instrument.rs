//! Writes a file's text for the metaprogram, or with probes for coverage. No line moves.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use regraft_core::source::{SourceFile, Structure};
use regraft_core::text::without_mark;
use regraft_languages::braces;

use crate::expression::{Expression, Node};
use crate::model::Want;
use crate::sites::{Shape, Site};
use crate::state::{Layout, MOST_SIBLINGS};
use crate::types::Type;
use crate::unit::Unit;

/// An instrumented file, which is yet to be told where the shared memory is.
#[derive(Clone, Debug)]
pub struct Metatext {
    text: Vec<u8>,
    evaluates: bool,
}

/// A C or C++ file whose statements count their visits, as the sites from `first` on.
pub fn probed(file: &SourceFile, first: usize) -> Option<(Metatext, Structure)> {
    let (text, structure) = braces::probed(file, &|it| format!("regraft_at({})", first + it))?;
    Some((
        Metatext {
            text,
            evaluates: false,
        },
        structure,
    ))
}

impl Metatext {
    /// With the sites of some statements, each with the number of its first site.
    pub fn new(unit: &Unit, statements: &[(usize, usize)]) -> Self {
        let mut hooks = Vec::new();
        for &(statement, first) in statements {
            let analysis = unit.analysis(statement);
            hooks.extend(
                analysis
                    .sites
                    .sites
                    .iter()
                    .zip(first..)
                    .map(|(site, number)| Hook {
                        site,
                        number,
                        variables: Vec::from_iter(
                            analysis.ingredients[site.root]
                                .variables
                                .iter()
                                .map(|&it| &unit.model.variables[it]),
                        ),
                    }),
            );
        }
        hooks.sort_by_key(|it| {
            (
                it.site.span.start,
                !it.site.span.is_empty(),
                Reverse(it.site.span.end),
            )
        });
        let (bytes, hooks) = (&unit.file().bytes, &hooks[..]);
        let mut writer = Writer {
            bytes,
            hooks,
            out: Vec::new(),
        };
        writer.copy(0..bytes.len());
        Self {
            text: writer.out,
            evaluates: true,
        }
    }

    /// How many sites a statement has.
    pub fn sites(unit: &Unit, statement: usize) -> usize {
        unit.analysis(statement).sites.sites.len()
    }

    /// `shared` is the file that holds the memory, as the tests know it.
    pub fn bytes(&self, shared: &Path, layout: Layout) -> Vec<u8> {
        let escaped = shared
            .as_os_str()
            .as_encoded_bytes()
            .iter()
            .map(|it| format!("\\{it:03o}"));
        let mut head = format!(
            "#ifndef REGRAFT_PATH\n#define REGRAFT_PATH \"{}\"\n",
            String::from_iter(escaped)
        );
        let sizes = [
            ("SITES", layout.0 + 1),
            ("SIBLINGS", MOST_SIBLINGS),
            ("BYTES", layout.bytes()),
        ];
        let sizes = sizes.into_iter().map(|(name, it)| (name, it as i64));
        for (name, value) in sizes
            .chain(system_calls())
            .chain(self.evaluates.then_some(("EVALUATES", 1)))
        {
            writeln!(head, "#define REGRAFT_{name} {value}L").expect("a string can be written to");
        }
        [
            head.as_bytes(),
            b"#endif\n",
            include_bytes!("runtime.h"),
            b"#line 1\n",
            without_mark(&self.text),
        ]
        .concat()
    }
}

#[cfg(target_os = "linux")]
fn system_calls() -> [(&'static str, i64); 5] {
    [
        ("OPENAT", libc::SYS_openat),
        ("MMAP", libc::SYS_mmap),
        ("CLOSE", libc::SYS_close),
        ("EXIT", libc::SYS_exit_group),
        ("SIGPROCMASK", libc::SYS_rt_sigprocmask),
    ]
}

/// The runtime then does not compile, and each candidate is built.
#[cfg(not(target_os = "linux"))]
fn system_calls() -> [(&'static str, i64); 0] {
    []
}

struct Hook<'a> {
    site: &'a Site,
    number: usize,
    variables: Vec<&'a Node>,
}

impl Hook<'_> {
    /// The chosen candidate's value, as a `ty`.
    fn value(&self, operands: &[Node], ty: Type) -> String {
        let operands = operands
            .iter()
            .enumerate()
            .map(|(at, it)| bits(&self.operand(at), it.ty));
        let arguments =
            Vec::from_iter(operands.chain(self.variables.iter().map(|it| bits(&it.text, it.ty))));
        let call = format!("regraft_value({}{})", arguments.len(), arguments.concat());
        match ty {
            Type::Float | Type::Double => format!("({})regraft_to_real({call})", ty.name()),
            _ => format!("({}){call}", ty.name()),
        }
    }

    fn operand(&self, position: usize) -> String {
        format!("regraft_{}_{position}", self.number)
    }
}

/// One more argument of the runtime.
fn bits(name: &str, ty: Type) -> String {
    match ty {
        Type::Float | Type::Double => format!(", regraft_of_real({name})"),
        Type::Record(_) => format!(", (regraft_bits)&{name}"),
        _ => format!(", (regraft_bits){name}"),
    }
}

struct Writer<'a> {
    bytes: &'a [u8],
    /// Those that are yet to be written, in order.
    hooks: &'a [Hook<'a>],
    out: Vec<u8>,
}

impl Writer<'_> {
    fn copy(&mut self, Range { mut start, end }: Range<usize>) {
        while let Some(hook) = self
            .hooks
            .first()
            .filter(|it| it.site.span.start < end && it.site.span.end <= end)
        {
            self.hooks = &self.hooks[1..];
            if hook.site.span.start >= start {
                self.out.extend(&self.bytes[start..hook.site.span.start]);
                self.hook(hook);
                start = hook.site.span.end;
            }
        }
        self.out.extend(&self.bytes[start..end]);
    }

    fn hook(&mut self, hook: &Hook) {
        let (span, at) = (
            hook.site.span.clone(),
            format!("regraft_at({})", hook.number),
        );
        let truth = || hook.value(&[], Type::Bool);
        let (head, tail) = match &hook.site.shape {
            Shape::Guard => return self.text(&format!("if ({at} && !{}) {{}} else ", truth())),
            Shape::Before("&&") => (format!("((!{at} || {}) && (", truth()), "))"),
            Shape::Before(_) => (format!("(({at} && {}) || (", truth()), "))"),
            Shape::Store { target, .. } => (
                format!(
                    "({at} ? (void)({} = {}) : (void)(",
                    target.text,
                    hook.value(&[], target.ty)
                ),
                "))",
            ),
            Shape::Value {
                node,
                want,
                operands,
            } => return self.value(hook, &at, node, *want, operands),
        };
        self.text(&head);
        self.copy(span);
        self.text(tail);
    }

    fn value(&mut self, hook: &Hook, at: &str, node: &Expression, want: Want, operands: &[Node]) {
        self.text(if operands.is_empty() {
            "("
        } else {
            "(__extension__({ "
        });
        for (position, operand) in operands.iter().enumerate() {
            let ty = if operand.ty.is_number() {
                operand.ty.name()
            } else {
                "__auto_type"
            };
            self.text(&format!("{ty} {} = (", hook.operand(position)));
            self.copy(operand.span.clone());
            self.text("); ");
        }
        let ty = want.result();
        self.text(&format!(
            "{at} ? {} : ({})(",
            hook.value(operands, ty),
            ty.name()
        ));
        let mut start = node.span.start;
        for (position, operand) in operands.iter().enumerate() {
            self.out.extend(&self.bytes[start..operand.span.start]);
            self.text(&format!(" {} ", hook.operand(position)));
            start = operand.span.end;
        }
        self.out.extend(&self.bytes[start..node.span.end]);
        self.text(if operands.is_empty() { "))" } else { "); }))" });
    }

    fn text(&mut self, text: &str) {
        self.out.extend(text.as_bytes());
    }
}
