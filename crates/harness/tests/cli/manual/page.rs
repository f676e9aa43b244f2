//! The code blocks, links and headings of a Markdown page.

use std::collections::HashSet;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(super) struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// Each with its place.
    pub links: Vec<(String, String)>,
    pub anchors: HashSet<String>,
}

pub(super) struct Block {
    /// `FILE:LINE`
    pub place: String,
    pub text: String,
    pub treatment: Treatment,
}

#[derive(PartialEq)]
pub(super) enum Treatment {
    Run { code: i32 },
    Parse,
    Save { path: String },
}

impl Page {
    pub(super) fn read(path: PathBuf) -> Self {
        let source = fs_err::read_to_string(&path).unwrap();
        let mut page = Self::default();
        // The text since the heading or code block began.
        let (mut text, mut language) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            let before = || source[..span.start].trim_end_matches(' ').lines();
            let name = path.file_name().unwrap().display();
            let place = || format!("{name}:{}", source[..span.start].split('\n').count());
            match event {
                Event::Text(more) | Event::Code(more) => text += &more,
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push((place(), dest_url.into_string()));
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.extend([anchor(&text)]),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => {
                    let treatment = treatment(&language, before().next_back().unwrap_or_default());
                    page.blocks.extend(treatment.map(|treatment| Block {
                        place: place(),
                        text: text.clone(),
                        treatment,
                    }));
                }
                _ => {}
            }
        }
        Self { path, ..page }
    }
}

/// None for a block that is only there to be read.
fn treatment(language: &str, line_before: &str) -> Option<Treatment> {
    let comment = line_before.trim().strip_prefix("<!-- ");
    let Some(comment) = comment.and_then(|it| it.strip_suffix(" -->")) else {
        return matches!(language, "sh" | "bash" | "shell").then_some(Treatment::Run { code: 0 });
    };
    Some(if let Some(path) = comment.strip_prefix("file: ") {
        let path = path.to_owned();
        Treatment::Save { path }
    } else if let Some(code) = comment.strip_prefix("exits ") {
        let code = code.parse().unwrap();
        Treatment::Run { code }
    } else {
        assert!(comment.starts_with("not run: "), "unknown: {line_before}");
        Treatment::Parse
    })
}

/// As GitHub names a heading.
fn anchor(heading: &str) -> String {
    let is_dropped = |it: char| !it.is_alphanumeric() && !" -_".contains(it);
    let kept = heading.to_lowercase().replace(is_dropped, "");
    kept.replace(' ', "-")
}
