//! What the nodes of each tree-sitter grammar are to Regraft.

use regraft_core::source::StatementKind::{self, *};

pub(super) struct Grammar {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub parser: fn() -> tree_sitter::Language,
    /// Its statements, besides the [`COMMON`] ones. A declaration counts as an assignment.
    pub statements: &'static [(&'static str, StatementKind)],
    /// The nodes that hold any number of statements.
    pub blocks: &'static [&'static str],
    pub is_preprocessed: bool,
}

const COMMON: &[(&str, StatementKind)] = &[
    ("expression_statement", Expression),
    ("return_statement", Return),
    ("throw_statement", Raise),
    ("break_statement", Break),
    ("continue_statement", Continue),
    ("if_statement", If),
    ("while_statement", While),
    ("do_statement", While),
    ("for_statement", For),
    ("switch_statement", OtherCompound),
    ("try_statement", OtherCompound),
    ("labeled_statement", OtherCompound),
    ("class_declaration", Class),
];

const C_BLOCKS: &[&str] = &[
    "translation_unit",
    "compound_statement",
    "case_statement",
    "declaration_list",
    "field_declaration_list",
    "preproc_if",
    "preproc_ifdef",
    "preproc_elif",
    "preproc_else",
];

pub(super) const C: Grammar = Grammar {
    name: "C",
    extensions: &["c"],
    parser: || tree_sitter_c::LANGUAGE.into(),
    statements: &[
        ("function_definition", Function),
        ("declaration", Assign),
        ("goto_statement", OtherSimple),
    ],
    blocks: C_BLOCKS,
    is_preprocessed: true,
};

/// A header may be in either language, and this grammar reads both.
pub(super) const CPP: Grammar = Grammar {
    name: "C++",
    extensions: &["cc", "cpp", "cxx", "c++", "C", "h", "hh", "hpp", "hxx"],
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    statements: &[
        ("function_definition", Function),
        ("declaration", Assign),
        ("goto_statement", OtherSimple),
        ("for_range_loop", For),
        ("co_return_statement", Return),
        ("co_yield_statement", OtherSimple),
    ],
    blocks: C_BLOCKS,
    is_preprocessed: true,
};

pub(super) const JAVA: Grammar = Grammar {
    name: "Java",
    extensions: &["java"],
    parser: || tree_sitter_java::LANGUAGE.into(),
    statements: &[
        ("method_declaration", Function),
        ("constructor_declaration", Function),
        ("interface_declaration", Class),
        ("enum_declaration", Class),
        ("record_declaration", Class),
        ("import_declaration", Import),
        ("field_declaration", Assign),
        ("local_variable_declaration", Assign),
        ("enhanced_for_statement", For),
        ("switch_expression", OtherCompound),
        ("synchronized_statement", OtherCompound),
        ("try_with_resources_statement", OtherCompound),
        ("explicit_constructor_invocation", OtherSimple),
        ("assert_statement", OtherSimple),
        ("yield_statement", OtherSimple),
    ],
    blocks: &[
        "program",
        "block",
        "class_body",
        "interface_body",
        "enum_body_declarations",
        "constructor_body",
        "switch_block_statement_group",
    ],
    is_preprocessed: false,
};

pub(super) const JAVASCRIPT: Grammar = Grammar {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs", "jsx"],
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    statements: &[
        ("function_declaration", Function),
        ("generator_function_declaration", Function),
        ("method_definition", Function),
        ("import_statement", Import),
        ("export_statement", Declaration),
        ("lexical_declaration", Assign),
        ("variable_declaration", Assign),
        ("for_in_statement", For),
    ],
    blocks: &[
        "program",
        "statement_block",
        "class_body",
        "switch_case",
        "switch_default",
    ],
    is_preprocessed: false,
};

impl Grammar {
    pub(super) fn statement(&self, node: &str) -> Option<StatementKind> {
        let mut all = self.statements.iter().chain(COMMON);
        all.find(|it| it.0 == node).map(|it| it.1)
    }

    pub(super) fn tree(&self, bytes: &[u8]) -> tree_sitter::Tree {
        let mut parser = tree_sitter::Parser::new();
        (parser.set_language(&(self.parser)())).expect("the grammar suits the library");
        parser.parse(bytes, None).expect("it has a language")
    }
}
