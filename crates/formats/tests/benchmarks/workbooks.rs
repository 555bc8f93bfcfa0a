//! XLSX and ODS.

use std::io::{Cursor, Write};

use clipwright_formats::{
    benchmark::{Reading, parse, read},
    sheet,
};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{entries, keys, tables::CLEAN};

fn zipped(name: &str, content: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(
        "content.xml",
        &format!(
            r#"<office:document-content><table:table table:name="One">{rows}</table:table></office:document-content>"#
        ),
    )
}

fn ods_row(cells: &[&str]) -> String {
    let cell = |text: &&str| match text.starts_with("<table") {
        true => (*text).to_owned(),
        false => format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"),
    };
    format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn a_workbook_with_a_cover_sheet_a_title_and_a_margin_reads_like_the_clean_table() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 1, 0, 7, "My questions", &Format::new()).unwrap();
    sheet.write_row(2, 1, ["ID", "Question ", "A", "B", "C", "Answer", "Category"]).unwrap();
    sheet.write_with_format(3, 1, 7, &Format::new().set_num_format("000")).unwrap();
    sheet.write_row(3, 2, ["Why?", "None", " NA", "a, b", "A,C", "light"]).unwrap();
    sheet.write(5, 1, 2).unwrap().write_row(5, 2, ["How?", "x", "y", "", "B", "lens"]).unwrap();
    assert_eq!(entries(&workbook.save_to_buffer().unwrap()), entries(CLEAN));
}

#[test]
fn cells_read_as_they_are_shown_and_a_merged_one_speaks_for_its_rows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let format = |code: &str| Format::new().set_num_format(code);
    sheet.write_row(0, 0, ["question", "A", "B", "C", "D", "answer", "category"]).unwrap();
    sheet.write(1, 0, "Why?").unwrap().write(1, 1, 0.1 + 0.2).unwrap().write(1, 2, true).unwrap();
    sheet.write_with_format(1, 3, 0.07, &format("0%")).unwrap();
    sheet
        .write_with_format(1, 4, ExcelDateTime::from_ymd(1941, 5, 1).unwrap(), &format("d mmm yyyy"))
        .unwrap();
    sheet.write(1, 5, "A").unwrap().write_row(2, 0, ["How?", "", "", "", "", "B"]).unwrap();
    sheet.write_with_format(2, 1, 2.4, &format("0.00")).unwrap();
    sheet.write_with_format(2, 2, 1.375, &format("0.00")).unwrap();
    sheet.merge_range(1, 6, 2, 6, "light", &Format::new()).unwrap();
    let entries = entries(&workbook.save_to_buffer().unwrap());
    let texts: Vec<_> = entries[0].options.iter().map(|option| option.text.as_str()).collect();
    assert_eq!(
        (texts, entries[1].category.as_deref()),
        (vec!["0.3", "TRUE", "7%", "1 May 1941"], Some("light"))
    );
    assert_eq!([&entries[1].options[0].text, &entries[1].options[1].text], ["2.40", "1.38"]);
}

#[test]
fn prices_times_and_fractions_keep_their_form() {
    for (number, code, shown) in [
        (4.5, r##""$"#,##0.00"##, "$4.50"),
        (1234.5, r#"#,##0.00\ [$€-407]"#, "1,234.50 €"),
        (14.0 / 24.0, "h:mm AM/PM", "2:00 PM"),
        (65.0 / 86_400.0, "h:mm:ss", "0:01:05"),
        (65.5 / 86_400.0, "mm:ss.0", "01:05.5"),
        (0.25, "# ?/?", "1/4"),
        (35.0, r#"0 "mm""#, "35 mm"),
        (4_010_069_381_123.0, "General", "4010069381123"),
    ] {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row_matrix(0, 0, [["question", "answer", "A", "B"], ["Why?", "B", "x", ""]]).unwrap();
        sheet.write_with_format(1, 3, number, &Format::new().set_num_format(code)).unwrap();
        assert_eq!(keys(&entries(&workbook.save_to_buffer().unwrap())), [shown]);
    }
}

#[test]
fn every_sheet_with_questions_is_read_and_the_others_are_named() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Read me").unwrap();
    for (name, answer) in [("Light", "A"), ("Lens", "B")] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet
            .write_row_matrix(0, 0, [["id", "question", "A", "B", "answer"], ["1", "Why?", "x", "y", answer]])
            .unwrap();
    }
    workbook.worksheet_from_index(2).unwrap().write_row(2, 0, ["2", "How?", "x", "y", "E"]).unwrap();
    let file = workbook.save_to_buffer().unwrap();
    let all = parse(&file, &Reading::default()).unwrap();
    assert_eq!(
        all.entries.iter().map(|entry| entry.id.as_deref().unwrap()).collect::<Vec<_>>(),
        ["Light_1", "Lens_1"]
    );
    assert!(all.bad_rows[0].message.starts_with("line 3 of “Lens”"), "{:?}", all.bad_rows);
    assert!(all.warnings[1].contains("passed over “Notes”"), "{:?}", all.warnings);
    let sheet = |name: &str| parse(&file, &Reading { sheet: Some(name.into()), ..Reading::default() });
    assert_eq!(keys(&sheet("lens").unwrap().entries), ["y"]);
    assert!(sheet("Sound").unwrap_err().message.contains("“Light” and “Lens”"));
}

#[test]
fn an_ods_reads_like_the_clean_table() {
    let seven = r#"<table:table-cell office:value="7"><office:annotation><text:p>hm</text:p></office:annotation><text:p>007</text:p></table:table-cell>"#;
    let rows = [
        ods_row(&[
            "id",
            "question",
            "A",
            "B",
            "C",
            "answer",
            "category",
            r#"<table:table-cell table:number-columns-repeated="16000"/>"#,
        ]),
        ods_row(&[seven, "Why?", "None", "N<text:span>A</text:span>", "a,<text:s/>b", "A,C", "light"]),
        r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>"#
            .into(),
        ods_row(&["2", "How?", "x", "y", "<table:table-cell/>", "B", "lens"]),
    ];
    let file = ods(&rows.concat());
    assert_eq!(entries(&file), entries(CLEAN));
    let table = sheet::read(&file, |names| usize::from(names[0] == "id")).unwrap().content.unwrap();
    assert_eq!(table.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 1_000_003]);
}

#[test]
fn a_workbook_that_would_unpack_to_gigabytes_is_refused() {
    let repeated = r#"<table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="900"><text:p>x</text:p></table:table-cell></table:table-row>"#;
    let stating = |size: u32| {
        let mut file = zipped("xl/sharedStrings.xml", &" ".repeat(100_000));
        let entry = file.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
        file[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        file
    };
    for (file, cause) in
        [(ods(repeated), "512 MB"), (stating(3 << 30), "512 MB"), (stating(10), "not a readable workbook")]
    {
        let error = read(&file).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}
