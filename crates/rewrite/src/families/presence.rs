//! Tests for `None`, emptiness and membership, and defaults for what is absent.

use super::prelude::*;

inventory::submit!(Family::new("presence", &[Rule::Slot(200, propose)]));

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    if !slot.is_data || slot.node.is_literal() {
        return;
    }
    retest(site, slot, out);
    tolerate_absence(site, slot, out);
    test_membership(site, slot, out);
}

/// The subject of a test for presence, and whether the test is true when it is present.
fn subject_of<'a>(slot: &Slot<'a>) -> Option<(&'a Expression, bool)> {
    let node = slot.node;
    match (node.negated(), node.infix()) {
        (Some(subject), _) => Some((subject, false)),
        (_, Some((subject, operator, blank)))
            if matches!(blank.text(), "None" | "0" | "''" | "\"\"" | "[]" | "{}") =>
        {
            let measured = subject
                .arguments()
                .first()
                .filter(|_| subject.name() == "len");
            let is_present = matches!(operator, "is not" | "!=" | ">");
            (is_present || matches!(operator, "is" | "=="))
                .then_some((measured.unwrap_or(subject), is_present))
        }
        // The `not` as a whole is a slot too.
        _ if slot.parent.is_some_and(|it| it.negated().is_some()) => None,
        _ => (slot.usage == Usage::Truth).then_some((node, true)),
    }
    .filter(|(subject, _)| !matches!(subject.kind, Kind::Compare | Kind::Boolean))
}

/// `if x` to `if x is not None`, and back.
fn retest(site: &Site, slot: &Slot, out: &mut Drafts) {
    let Some((subject, is_present)) = subject_of(slot) else {
        return;
    };
    let (code, kind) = (subject.code(), site.type_of(subject));
    let either = |present: Code, absent: Code| if is_present { present } else { absent };
    let optional = if kind.may_be(NONE) {
        1.0
    } else {
        0.7 * factor(kind == BOOL, 0.05)
    };
    let new = either(code.with("is not", "None"), code.with("is", "None"));
    out.replace(slot, new, 1, optional);
    if slot.usage == Usage::Truth || !is_present {
        out.replace(slot, either(code.clone(), code.not()), 1, 0.8);
    }
    let length = code.passed_to("len");
    let new = either(length.with(">", "1"), length.with("<=", "1"));
    out.replace(slot, new, 2, 0.5 * kind.chance(SIZED));
    let new = either(code.with(">", "0"), code.with("<=", "0"));
    out.replace(slot, new, 2, 0.8 * kind.chance(NUMBER));
    for blank in kind.blanks() {
        let blank = site.literal(blank);
        let [present, absent] = match blank.text.as_str() {
            "False" => ["is not", "is"],
            _ => ["!=", "=="],
        };
        let code = code.infix(if is_present { present } else { absent }, &blank);
        out.replace(slot, code, 2, 0.2);
    }
    // `d[k]` and `d.get(k)` are also false for a key that is there.
    let lookup = match (&subject.children[..], subject.arguments()) {
        (_, [key]) if subject.name() == "get" => subject.receiver().map(|it| (it, key)),
        ([container, key], _) if subject.kind == Kind::Subscript => Some((container, key)),
        _ => None,
    };
    if let Some((container, key)) = lookup {
        let operator = if is_present { "in" } else { "not in" };
        let code = key.code().infix(operator, &container.code());
        out.replace(slot, code, 2, site.type_of(container).chance(DICT));
    }
}

fn defaults(site: &Site, slot: &Slot) -> Vec<(Code, f32)> {
    let wanted = match slot.node.role {
        _ if slot.kind.is_known() => slot.kind,
        Role::Iterable => LIST,
        _ => INT.or(STR).or(LIST).or(DICT),
    };
    let share = 1.0 / (wanted.blanks().count().max(1) as f32).sqrt();
    let blanks = wanted.blanks().map(|blank| (site.literal(blank), share));
    let others = site.components.other_than("None");
    let others = others
        .filter(|it| !slot.node.text().contains(it.text()))
        .map(|it| {
            let alike = similarity(it.text(), slot.node.name());
            it.scored(it.kind.chance(slot.kind) * (0.35 * it.nearness + alike))
        });
    shortlist(blanks.chain(others), 7)
}

/// `d[k]` to `d.get(k)`, `a.b` to `getattr(a, 'b', None)`, `x` to `x or []`.
fn tolerate_absence(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, code) = (slot.node, slot.node.code());
    let defaults = defaults(site, slot);
    match (node.kind, &node.children[..]) {
        (Kind::Subscript, [container, key]) if key.kind != Kind::Slice => {
            let mapping = site
                .type_of(container)
                .chance(DICT)
                .max(site.type_of(key).chance(STR))
                * factor(key.kind == Kind::Number, 0.1);
            let (container, key) = (container.code(), key.code());
            let likelihood = 0.6 * mapping * factor(node.role == Role::Receiver, 0.1);
            out.replace(slot, container.method("get", &[&key]), 1, likelihood);
            let method = if node.role == Role::Receiver {
                "setdefault"
            } else {
                "get"
            };
            for (default, score) in &defaults {
                let code = container.method(method, &[&key, default]);
                out.replace(slot, code, 2, mapping * score);
            }
        }
        (Kind::Attribute, [receiver])
            if !site.is_namespace(receiver) || receiver.text() == "self" =>
        {
            let name = site.literal(&format!("'{}'", node.symbol()));
            let likelihood = if site.sightings.seen_classes(receiver.text()).count() > 2
                || site.lacks(receiver.text(), node.symbol())
            {
                0.6
            } else {
                0.12
            };
            for (default, score) in [(Code::atom("None"), 1.0)]
                .iter()
                .chain(defaults.iter().take(2))
            {
                let code = Code::atom("getattr").call(&[&receiver.code(), &name, default]);
                out.replace(slot, code, 2, likelihood * score);
            }
        }
        (Kind::Call, [_, key, ..]) if node.name() == "get" => {
            node.receiver()
                .into_iter()
                .for_each(|it| out.replace(slot, it.code().index(key.text()), 1, 0.15));
        }
        // `x or default` also replaces zero and empty values.
        (Kind::Boolean, [value, default]) if node.symbol() == "or" && slot.is_value() => {
            let value = value.code();
            let code = value.provided(&value.with("is not", "None"), &default.code());
            out.replace(slot, code, 2, 1.0);
        }
        _ => {}
    }
    if slot.is_value()
        && matches!(
            node.kind,
            Kind::Name | Kind::Attribute | Kind::Subscript | Kind::Call
        )
    {
        let optional = if slot.kind.may_be(NONE) {
            1.0
        } else {
            0.12 * factor(site.sightings.seen_classes(node.text()).count() > 0, 0.3)
        };
        for (default, score) in &defaults {
            out.replace(slot, code.infix("or", default), 2, optional * score);
        }
    }
}

/// `x == a` to `x in (a, b)` or `x.startswith(a)`.
fn test_membership(site: &Site, slot: &Slot, out: &mut Drafts) {
    let Some((left, operator, right)) = slot.node.infix() else {
        return;
    };
    let (subject, kind) = (left.code(), site.type_of(right));
    let signed = |test: Code| {
        if matches!(operator, "!=" | "not in") {
            test.not()
        } else {
            test
        }
    };
    match operator {
        "==" | "!=" => {
            let others = site.components.constants_but(right.text());
            let others = others.filter(|_| right.is_literal());
            for (other, score) in best(others, 6, |it| it.nearness * it.kind.chance(kind)) {
                let both = Code::tuple(&[&right.code(), &other.code]);
                let code = subject.infix(if operator == "==" { "in" } else { "not in" }, &both);
                out.replace(slot, code, 2, 0.6 * score);
            }
            let code = signed(subject.method("startswith", &[&right.code()]));
            out.replace(slot, code, 2, 0.3 * kind.chance(TEXT));
            if let ("type", [value]) = (left.name(), left.arguments()) {
                let code = signed(Code::atom("isinstance").call(&[&value.code(), &right.code()]));
                out.replace(slot, code, 2, 1.0);
            }
        }
        "in" | "not in" => {
            for method in ["startswith", "endswith"] {
                let code = signed(right.code().method(method, &[&subject]));
                out.replace(slot, code, 2, 0.4 * kind.chance(TEXT));
            }
        }
        _ => {}
    }
}
