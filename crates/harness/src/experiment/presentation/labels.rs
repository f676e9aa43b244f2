//! Reads people's verdicts on patches from CSV, such as a copy of `patches.csv` with its labels filled in.

use std::collections::HashMap;
use std::path::Path;

use regraft_core::Result;
use regraft_report::{Label, PatchName};
use regraft_subject::csv_file::CsvFile;

const COLUMNS: [&[&str]; 4] = [&["fault"], &["label", "verdict"], &["id"], &["patch"]];
const MAX_BYTES: u64 = 64 << 20;

pub(crate) fn read_labels(path: &Path) -> Result<Vec<Label>> {
    let file = CsvFile::read(path, MAX_BYTES, &[COLUMNS[0], COLUMNS[1], &["id", "patch"]])?;
    let (mut labels, mut seen) = (Vec::new(), HashMap::new());
    for (line, [fault, verdict, id, edits]) in file.rows(COLUMNS)? {
        let correct = match &*verdict.to_lowercase() {
            "" => continue,
            "correct" | "yes" | "true" | "1" => true,
            "incorrect" | "wrong" | "overfitting" | "no" | "false" | "0" => false,
            _ => {
                let why = format!(
                    "the label is `{:.60}`; write correct or incorrect, or leave it empty",
                    verdict.replace(char::is_control, " ")
                );
                return Err(file.error(line, &why));
            }
        };
        let patch = match (fault, id, edits) {
            ("", ..) | (_, "", "") => {
                return Err(file.error(
                    line,
                    "a label needs its `fault`, and its `id` or `patch`, as patches.csv has them",
                ));
            }
            (_, "", edits) => PatchName::Edits(edits.to_owned()),
            (_, id, _) => PatchName::Id(id.to_lowercase()),
        };
        // A report marks text that a spreadsheet would run.
        let fault = fault
            .strip_prefix('\'')
            .filter(|it| it.starts_with(['=', '+', '-', '@']))
            .unwrap_or(fault);
        match seen.insert((fault, patch.clone()), (line, correct)) {
            None => labels.push(Label {
                fault: fault.to_owned(),
                patch,
                correct,
            }),
            Some((first, earlier)) if earlier != correct => {
                return Err(file.error(
                    line,
                    &format!("line {first} gives this patch the opposite label; keep one"),
                ));
            }
            Some(_) => {}
        }
    }
    Ok(labels)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Label>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs_err::write(&file, text).unwrap();
        read_labels(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_from_a_spreadsheet_reads_as_a_clean_one() {
        let clean = read("fault,id,label\n-a,p1,correct\nb,p2,incorrect\n").unwrap();
        assert_eq!(
            Vec::from_iter(clean.iter().map(|it| it.correct)),
            [true, false]
        );
        let saved = "\u{feff}Round 2\r\nFault;Patch;ID;Label;Who\r\n'-a;x;P1;TRUE;me\r\n;;;\r\n-a;y;p1;Yes\r\nb;z;p2;No\r\nb;z;p3;\r\n";
        assert_eq!(read(saved).unwrap(), clean);
    }

    #[test]
    fn a_doubtful_label_is_refused_with_its_line() {
        for (text, message) in [
            ("fault,number,label\na,1,correct", ":1: no column `id`"),
            ("fault,id,label\na,p1,maybe", ":2: the label is `maybe`"),
            (
                "fault,id,label,why\r\na,p1,no,\"odd\r\na,p2,yes\r\n",
                ":2: a quote",
            ),
            ("fault,id,label\na,,correct", ":2: a label needs"),
            (
                "fault,id,label\na,p1,yes\na,p1,no",
                ":3: line 2 gives this patch the opposite",
            ),
        ] {
            assert!(read(text).unwrap_err().contains(message), "{text}");
        }
    }
}
