//! `kifu mark` on what forms and learning systems export.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::class::{PROBLEMS, assert_says, mark, mark_in, marks, rows};
use crate::program::{folder, kifu_in};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (name, content) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook with a sheet for each text, whose cells are parted by `|`. One that starts with `<` is
/// the XML of its content.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{SCHEMAS}/{kind}" Target="{target}"/>"#)
    };
    let mut parts = Vec::new();
    let mut links = String::new();
    let mut names = String::new();
    for (sheet, id) in sheets.iter().zip(1..) {
        let mut data = String::new();
        for (row, y) in sheet.lines().zip(1..) {
            data += &format!(r#"<row r="{y}">"#);
            for (cell, x) in row.split('|').zip('A'..) {
                data += &match cell.starts_with('<') {
                    true => format!(r#"<c r="{x}{y}">{cell}</c>"#),
                    false => format!(r#"<c r="{x}{y}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
                };
            }
            data += "</row>";
        }
        let xml = format!("<worksheet><sheetData>{data}</sheetData></worksheet>");
        parts.push((format!("xl/worksheets/{id}.xml"), xml));
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        names += &format!(r#"<sheet name="Sheet{id}" sheetId="{id}" r:id="r{id}"/>"#);
    }
    let root = link(1, "officeDocument", "xl/workbook.xml");
    let book = format!(r#"<workbook xmlns:r="{SCHEMAS}"><sheets>{names}</sheets></workbook>"#);
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), book),
    ]);
    zipped(&Vec::from_iter(parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes()))))
}

#[test]
fn a_form_is_read_with_any_separator() {
    for separator in [",", ";", "\t"] {
        let form = "||\nTime|Name|Two cells|問3 (best)\n|||\n9:00|a|\"+1 +2\n-1\"|9\n9:05|b||8\n"
            .replace('|', separator);
        assert_eq!(marks(&[("form.csv", &form)], &[]), ["a 2 0 1", "b 0 0 0"]);
        assert_eq!(marks(&[("form.txt", &form)], &[]), ["a 2 0 1", "b 0 0 0"]);
    }
}

#[test]
fn a_google_quiz_has_one_column_for_each_answer() {
    let form = "Timestamp,Total score,Your name,Your name [Score],Any comments on Q3?,\
        Q3 How many turns?,Q3 How many turns? [Score],Q3 How many turns? [Feedback],Q3 difficulty
t,0.00 / 2,a,-- / 0,8?,9,-- / 1,,5
t,0.00 / 2,b,-- / 0,,,-- / 9,,9";
    let ran = mark(&[("form.csv", form)], &[]);
    assert_eq!(rows(&ran), ["a 0 0 1", "b 0 0 0"]);
    assert_eq!(ran.json()[0]["Any comments on Q3?"], "8?");
    assert_says(
        &ran,
        &["names are in `Your name`", "Q3 is answered in `Q3 How many turns?`", "answers Q1, Q2;"],
    );
}

#[test]
fn microsoft_forms_exports_a_workbook_with_its_own_names_and_numbers() {
    let form = "ID|開始時刻|完了時刻|メール|名前|氏名（フルネーム）|第1問|点数 - 第1問|第3問
<v>1</v>|||anonymous|account 1|学生甲|<f>+1+2-1</f><v>2</v>|<v>0</v>|<v>9</v>
<v>2</v>|||anonymous|account 2||+1|<v>0</v>|<v>8</v>
<v>3</v>|||anonymous|account 1|学生甲|+1 +2 -1|<v>0</v>|9手";
    let own_marks = "name|Q1|Q3\n学生甲|<v>1</v>|<v>1</v>";
    let folder = folder(&[("~$form.xlsx", "a lock")]);
    fs::write(folder.path().join("form.xlsx"), workbook(&["Notes", form, own_marks])).unwrap();
    fs::write(folder.path().join("class.xlsx"), workbook(&["Class 3\n氏名\n学生乙\n学生甲"]))
        .unwrap();
    let ran = mark_in(folder.path(), &["--roster", "class.xlsx"]);
    assert_eq!(rows(&ran), ["学生乙 0 0 0", "学生甲 2 0 1", "account 2 0 0 0"]);
    assert_says(&ran, &["passed over: `Sheet1`, `Sheet3`", "names are in `氏名（フルネーム）`"]);
}

#[test]
fn a_moodle_quiz_has_the_question_beside_each_response() {
    let english = "Last name,First name,State,Question 3,Response 3,Right answer 3,Response 1
Byron,Ada,Finished,Is it 8?,Response 3: 9,9,-
Overall average,,,,,,";
    let ran = mark(&[("quiz.csv", english)], &[]);
    assert_eq!(rows(&ran), ["Ada Byron 0 0 1"]);
    assert_eq!(ran.json()[0]["Q1 note"], "no answer");
    assert!(!ran.out.contains("Right answer") && !ran.out.contains("Is it 8"), "{}", ran.out);

    let japanese = "姓,名,問題 3,解答 3,正解 3\n学生,甲,8,9,9\n";
    assert_eq!(marks(&[("quiz.csv", japanese)], &[]), ["学生 甲 0 0 1"]);
}

#[test]
fn the_playgrounds_text_can_be_pasted_into_any_cell() {
    let text = "\"name a\nQ1 +1 +2 -1\nQ2 2. ○ a1\nQ3 9\n\"";
    for form in [
        format!("Timestamp,Paste your answers\nt,{text}"),
        format!("name,Q1,Q2,Q3\na,{text},,Q3 9"),
        format!("name,Response 1\na,{}", text.replace('\n', " ")),
    ] {
        assert_eq!(marks(&[("form.csv", &form)], &[]), ["a 2 1 1"], "{form}");
    }
}

#[test]
fn a_students_own_spreadsheet_counts_for_that_student() {
    let files = [
        ("Io_9_assignsubmission_file/a.csv", "Name,Q3\nCy,7\n"),
        ("Cy.csv", "Q1,+1 +2 -1\nQ3,9\n"),
        ("z.csv", "name,Di\nQ3,9\n"),
    ];
    assert_eq!(marks(&files, &[]), ["Cy 2 0 1", "Io 0 0 0", "Di 0 0 1"]);
}

#[test]
fn a_doubtful_column_or_an_extra_cell_is_warned_of() {
    let form = "Name,Q3 working,Q3 final answer,Q1 first try,Q1 second try\na,7,9,+1 +2 -1,+1,or\n";
    let ran = mark(&[("form.csv", form)], &[]);
    assert_eq!(rows(&ran), ["a 2 0 1"]);
    assert_says(
        &ran,
        &["could as well be in `Q1 second try`", "more cells than there are headings"],
    );
}

#[test]
fn a_stray_quote_or_a_fence_loses_nobody() {
    let everyone = ["a 0 0 1", "b 0 0 1", "c 2 0 1"];
    for separator in [",", "\t"] {
        let form = "name|Q3|comment|Q1\na|9|\"hard|\nb|9|a 5\" disk|\nc|9|ok|\"+1 +2\n-1\"\n";
        let ran = mark(&[("form.csv", &form.replace('|', separator))], &[]);
        assert_eq!(rows(&ran), everyone);
        assert_says(&ran, &["line 2 has a quote"]);
    }
    let paired = mark(&[("form.csv", "name,Q3,comment\nz,9,\na,9,\"hard\nb,9,ok\"\n")], &[]);
    assert_says(&paired, &["line 3 has a quote"]);

    let fenced = "Here it is:\n```csv\nname,Q3,Q1\na,9,\nb,9,\nc,9,+1 +2 -1\n```\nAnything else?\n";
    assert_eq!(marks(&[("form.csv", fenced)], &[]), everyone);
}

#[test]
fn a_form_that_cannot_be_read_points_to_column() {
    let folder = folder(&[("p.kifr", PROBLEMS), ("f.csv", "who,first,third,Q3\na,+1 +2 -1,9,8\n")]);
    let mark = |options: &str| {
        let call = format!("mark p.kifr f.csv --format json {options}");
        kifu_in(&folder, &Vec::from_iter(call.split_whitespace()), "")
    };
    assert_eq!(rows(&mark("--column name=who --column Q1=FIRST --column 問3=third")), ["a 2 0 1"]);
    assert_says(&mark(""), &["no name is given", "`--column"]);
    for (options, said) in [
        ("--column Q1=fifth", "no spreadsheet has the column `fifth`"),
        ("--column Q4=first", "there is no problem 4"),
        ("--column age=first", "not for `age`"),
    ] {
        let ran = mark(options);
        assert_eq!(ran.status, 2, "{options}");
        assert_says(&ran, &[said]);
    }

    fs::write(folder.path().join("f.csv"), "who,first\na,+1 +2 -1\n").unwrap();
    let ran = mark("");
    assert_eq!(ran.status, 2);
    assert_says(&ran, &["(`who`, `first`)", "`--column"]);
}

#[test]
fn an_archive_of_submissions_is_marked_like_a_folder() {
    let page = b"<!DOCTYPE html><body><p>Q1 +1&nbsp;+2 -1<br>Q3 <b>9</b></p></body>";
    let inner = zipped(&[("answers.txt", b"Q2 a1")]);
    let document = zipped(&[("[Content_Types].xml", b""), ("word/document.xml", b"Q3 9")]);
    let mut archive = zipped(&[
        ("A a_1_assignsubmission_onlinetext/onlinetext.html", page),
        ("A a_1_assignsubmission_file/mine.zip", &inner),
        ("B b_2_assignsubmission_file/answers.docx", &document),
        ("__MACOSX/._answers.txt", b"\0\0"),
        ("XXXXXXXXX.txt", b"Q3 9"),
    ]);
    // Windows writes a name in its own encoding.
    let (name, ..) = encoding_rs::SHIFT_JIS.encode("山田 太郎");
    while let Some(at) = archive.windows(9).position(|bytes| bytes == b"XXXXXXXXX") {
        archive[at..at + 9].copy_from_slice(&name);
    }
    let folder = folder(&[]);
    fs::write(folder.path().join("all.zip"), archive).unwrap();
    let ran = mark_in(folder.path(), &[]);
    assert_eq!(rows(&ran), ["A a 2 1 1", "B b 0 0 0", "山田 太郎 0 0 1"]);
    assert_says(&ran, &["answers.docx: the file cannot be read: it is an office document"]);
}

#[test]
fn an_archive_is_refused_past_its_limits_or_if_it_is_damaged() {
    let spaces = vec![b' '; 23 << 20];
    let large = zipped(&[("1.txt", &spaces), ("2.txt", &spaces), ("3.txt", &spaces)]);
    let sound = zipped(&[("a.txt", b"Q3 9")]);
    let folder = folder(&[("p.kifr", PROBLEMS)]);
    for (archive, said) in [(&large[..], "more than 64 MiB"), (&sound[..40], "cannot be unpacked")]
    {
        fs::write(folder.path().join("all.zip"), archive).unwrap();
        let ran = kifu_in(&folder, &["mark", "p.kifr", "all.zip"], "");
        assert_eq!(ran.status, 2);
        assert_says(&ran, &[said]);
    }
}
