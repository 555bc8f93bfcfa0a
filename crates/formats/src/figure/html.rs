//! The report: one page, with no scripts and nothing to fetch.

use std::fmt::Write;

use super::{Cell, Figure, FigureBody, Table, escaped};

const STYLE: &str = "\
body{margin:40px auto;padding:0 24px;max-width:1180px;color:#1c1c1c;background:#fff;font:14px/1.5 Inter,Helvetica,Arial,sans-serif}
h1{margin:0;font-size:24px}h2{margin:40px 0 8px;padding-bottom:4px;border-bottom:1px solid #bdbdbd;font-size:18px}
h3{margin:24px 0 8px;font-size:14px}nav a{margin-right:16px;color:#925500}
p,summary{margin:8px 0;max-width:820px;color:#505050;font-size:13px}
.wide{overflow-x:auto}svg{max-width:100%;height:auto}figure{margin:16px 0;break-inside:avoid}
table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}
th,td{padding:4px 10px;border-bottom:1px solid #dedede;text-align:left;vertical-align:top}
th{color:#505050;font-weight:500;vertical-align:bottom}.number{text-align:right}td.number{white-space:nowrap}
.reference{color:#5c5c5c;background:#f5f5f5}small{display:block;color:#686868;font-size:11px}";

pub struct Section {
    pub title: &'static str,
    pub figures: Vec<Figure>,
}

/// Empty figures are left out.
pub fn write(title: &str, introduction: &str, sections: &[Section]) -> String {
    let title = escaped(title);
    let mut out = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n<p>{}</p>\n<nav>",
        escaped(introduction)
    );
    let sections: Vec<_> = sections
        .iter()
        .filter(|section| section.figures.iter().any(|figure| figure.table().is_some()))
        .collect();
    for (at, section) in sections.iter().enumerate() {
        let _ = write!(out, "<a href=\"#part-{at}\">{}</a>", section.title);
    }
    out += "</nav>\n";
    for (at, section) in sections.iter().enumerate() {
        let _ = writeln!(out, "<h2 id=\"part-{at}\">{}</h2>", section.title);
        out.extend(section.figures.iter().map(figure));
    }
    out + "</html>\n"
}

fn figure(figure: &Figure) -> String {
    let notes: String = figure.notes.iter().map(|note| format!("<p>{}</p>\n", escaped(note))).collect();
    match &figure.body {
        FigureBody::Empty => String::new(),
        FigureBody::Table(numbers) => {
            format!("<h3>{}</h3>\n{}{notes}", escaped(&figure.title), table(numbers))
        }
        FigureBody::Plot(plot, numbers) => format!(
            "<figure>\n{}{notes}<details><summary>The numbers</summary>\n{}</details>\n</figure>\n",
            plot.svg(&figure.title, 1),
            table(numbers)
        ),
    }
}

fn table(table: &Table) -> String {
    let class = |at: usize| if table.columns[at].is_numeric { " class=\"number\"" } else { "" };
    let mut out = String::from("<div class=\"wide\"><table>\n<tr>");
    for (at, column) in table.columns.iter().enumerate() {
        let _ = write!(out, "<th{}>{}</th>", class(at), escaped(&column.title));
    }
    for line in &table.lines {
        out += if line.is_reference { "</tr>\n<tr class=\"reference\">" } else { "</tr>\n<tr>" };
        for (at, Cell { text, interval, is_best, .. }) in line.cells.iter().enumerate() {
            let text = if *is_best { format!("<b>{}</b>", escaped(text)) } else { escaped(text) };
            let interval = interval
                .as_ref()
                .map(|(low, high)| format!("<small>{low} to {high}</small>"))
                .unwrap_or_default();
            let _ = write!(out, "<td{}>{text}{interval}</td>", class(at));
        }
    }
    out + "</tr>\n</table></div>\n"
}
