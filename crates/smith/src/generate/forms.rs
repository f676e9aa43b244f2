//! The operations that programs are made of. `syntax::Hole` explains the holes.
//!
//! Wherever an operand's order or text could show, or its size could multiply, its hole names a
//! check. No form yields an iterator, a view or a built-in type, and none uses `id` or `hash`. All
//! are valid syntax from Python 3.6 on. A form is listed twice to be drawn twice as often.

#[rustfmt::skip]
pub(super) const ARITHMETIC: &[&str] = &[
    "$ + $", "$ + $", "$ + $", "$ + $", "$ - $", "$ - $", "$ - $", "$ / $", "$ // $", "$ // $",
    "$ % $plain", "$ % $plain", "$scalar * $scalar", "$scalar * $scalar", "$ * 2", "3 * $",
    "$ * ($scalar % 4)", "$ ** $small", "$ ** 0.5", "$ << $small", "$ >> $small", "$ & $", "$ | $",
    "$ | $", "$ ^ $", "-$", "+$", "~$", "$ + $scalar * $scalar", "$ - $ - $", "-$ ** 2",
    "$ // $ + $", "$ & $ | $", "'%s/%r' % ($plain, $plain)", "'%5.2f' % $plain",
];

#[rustfmt::skip]
pub(super) const COMPARISON: &[&str] = &[
    "$ < $", "$ < $", "$ <= $", "$ > $", "$ > $", "$ >= $", "$ == $", "$ != $", "$ in $name",
    "$ not in $name", "$ < $ <= $", "$ != $ >= $", "$name is None", "$name is not None",
    "len($) > $index", "$scalar % 2 == 0",
];

#[rustfmt::skip]
pub(super) const BOOLEAN: &[&str] = &[
    "$ and $", "$ and $", "$ or $", "$ or $", "not $", "$ and $ or $", "$ or not $",
];

#[rustfmt::skip]
pub(super) const SUBSCRIPT: &[&str] = &[
    "$[$index]", "$[$index]", "$[$text]", "$[0]", "$[-1]", "$[$index:]", "$[:$index]",
    "$[$index:$index]", "$[::-1]", "$[::$index]", "$[$scalar % 2]",
];

#[rustfmt::skip]
pub(super) const METHOD: &[&str] = &[
    "$.upper()", "$.title()", "$.swapcase()", "$.casefold()", "$.strip()", "$.rstrip($text)",
    "$.split()", "$.rsplit($text, $index)", "$.splitlines()", "$.partition($text)",
    "$.replace($text, $text)", "$.replace($text, $text, $index)", "$.find($text)",
    "$.startswith($text)", "$.isalpha()", "$.isdigit()", "$.center($small)", "$.zfill($small)",
    "$text.join($ordered)", "$.encode()", "$.decode()", "$.hex()",
    "'{}:{!r}'.format($plain, $plain)", "$.count($)", "$.count($)", "$.index($)", "$.copy()",
    "$.copy()", "$ordered.pop()", "$.pop($text, $)", "$.get($text, $)", "$.get($index)",
    "$.setdefault($text, $)", "$.popitem()", "list($.items())", "list($.values())",
    "$.keys() - $", "$.union($)", "$.intersection($)", "$.symmetric_difference($)",
    "$.issubset($)", "$.bit_length()", "$.to_bytes($small, 'little', signed=True)",
    "$.is_integer()", "$.as_integer_ratio()", "$.real", "$.conjugate()",
];

#[rustfmt::skip]
pub(super) const BUILTIN: &[&str] = &[
    "len($)", "len($)", "abs($)", "abs($)", "bool($)", "int($)", "float($)", "str($plain)",
    "repr($plain)", "ascii($plain)", "format($plain, '>6')", "bin($)", "hex($)", "chr($)",
    "ord($text)", "round($)", "round($, $small)", "divmod($, $)", "pow($, $small)", "pow($, $, 97)",
    "min($, $)", "max($, $)", "min($sortable)", "max($ordered, key=len)", "sum($ordered)",
    "sum($ordered)", "any($ordered)", "all($ordered)", "list($ordered)", "tuple($ordered)",
    "set($)", "frozenset($)", "dict($plain)", "dict(zip($ordered, $ordered))", "sorted($sortable)",
    "sorted($sortable, reverse=True)", "sorted($plain, key=repr)", "list(reversed($))",
    "list(enumerate($ordered, $index))", "list(zip($ordered, $ordered))", "range($small)",
    "list(range($small, $small))", "list(map(str, $plain))", "list(map($name, $ordered))",
    "list(filter(None, $ordered))", "isinstance($, (int, float))", "isinstance($, $name)",
    "callable($name)", "type($).__name__", "getattr($, 'p0', $)", "complex($, $)",
];

/// The built-ins of the forms above, in order.
#[rustfmt::skip]
pub(super) const REDEFINABLE: &[&str] = &[
    "abs", "all", "any", "ascii", "bin", "bool", "callable", "chr", "complex", "dict", "divmod",
    "enumerate", "filter", "float", "format", "frozenset", "getattr", "hex", "int", "isinstance",
    "len", "list", "map", "max", "min", "ord", "pow", "range", "repr", "reversed", "round", "set",
    "sorted", "str", "sum", "tuple", "type", "zip",
];

/// Built-ins that expose no order or address, whatever they are given.
pub(super) const HARMLESS: &[&str] = &["abs", "bin", "callable", "divmod", "len"];

/// What a redefined built-in makes of the original's result, for which `@` stands.
pub(super) const WRAPPINGS: &[&str] = &["@ or $", "@ * 2", "[@, $]", "@ if given else $"];

#[rustfmt::skip]
pub(super) const FSTRING: &[&str] = &[
    "f\"{$plain}\"", "f\"{$plain}-{$plain!r}\"", "f\"<{$plain!s:^9}>\"", "f\"{$plain!a:.5}\"",
    "f\"{$plain:05}\"", "f\"{$plain:+.3f}\"", "f\"{$plain:#x}|{$plain}\"", "f\"{$plain:,}\"",
    "f\"{$plain:.2e} {{}}\"", "f\"{$plain!r:>{$scalar % 9}}\"",
];

pub(super) const TUPLE: &[&str] = &["($, $)", "($,)", "($, $, $)", "(*$ordered, $)"];
pub(super) const LIST: &[&str] = &["[$, $]", "[$]", "[$, $, $]", "[$, *$ordered]"];
pub(super) const DICT: &[&str] = &["{$text: $}", "{$: $, $text: $}", "{**$name, $text: $}"];
pub(super) const SET: &[&str] = &["{$, $}", "{$, $, $text}", "{*$name, $}"];

#[rustfmt::skip]
pub(super) const AUGMENTED: &[&str] = &[
    "$changed += $ordered", "$changed += $ordered", "$changed += $ordered", "$changed += $ordered",
    "$changed -= $", "$changed -= $", "$changed *= 2", "$changed *= $scalar % 4", "$changed /= $",
    "$changed //= $", "$changed %= $plain", "$changed **= $small", "$changed <<= $small",
    "$changed >>= $small", "$changed &= $", "$changed |= $plain", "$changed ^= $",
    "$changed[$index] += $ordered", "$changed[$text] -= $",
];

#[rustfmt::skip]
pub(super) const MUTATION: &[&str] = &[
    "$changed.append($)", "$changed.append($)", "$changed.extend($ordered)",
    "$changed.insert($index, $)", "$changed.remove($)", "$changed.sort()", "$changed.reverse()",
    "$changed.add($)", "$changed.discard($)", "$changed.update($plain)", "$changed[$index] = $",
    "$changed[$text] = $", "$changed[$index:$index] = $ordered", "del $changed[$index]",
    "del $changed[$text]", "$changed.p0 = $",
];

/// `@` and `#` stand for two variables.
#[rustfmt::skip]
pub(super) const UNPACKING: &[&str] = &[
    "@, # = $, $", "@, # = $ordered", "@, *# = $ordered", "*@, # = $ordered", "@ = # = $",
];

/// The heads of loops and comprehensions. `@` and `#` stand for their variables.
#[rustfmt::skip]
pub(super) const ITERATION: &[&str] = &[
    "for @ in $sequence", "for @ in $sequence", "for @ in $sequence", "for @ in range($small)",
    "for @ in range($scalar % 5 + 1)", "for @ in sorted($sortable)", "for @ in list($ordered)",
    "for @, # in enumerate($sequence)", "for @, # in zip($sequence, $sequence)",
    "for @, # in list($.items())",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redefinable_built_ins_are_in_order_and_each_has_a_form() {
        assert!(REDEFINABLE.is_sorted());
        for name in REDEFINABLE {
            let call = format!("{name}(");
            assert!(BUILTIN.iter().any(|form| form.contains(&call)), "{name}");
        }
    }
}
