//! A workbook's numbers and dates as their cells show them: `$4.50`, `2:00 PM` or `1/4`.

use std::{collections::HashMap, panic::catch_unwind};

use calamine::{ExcelDateTime, NumberFormat};
use ssfmt::{DateSystem, FormatOptions};

/// As Excel has it.
const LONGEST_CODE: usize = 255;

pub struct NumberFormats {
    parsed: HashMap<String, Option<ssfmt::NumberFormat>>,
    options: FormatOptions,
}

impl NumberFormats {
    pub fn new(counts_from_1904: bool) -> Self {
        let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self { parsed: HashMap::new(), options: FormatOptions { date_system, ..FormatOptions::default() } }
    }

    /// Without a format it has all its digits, however narrow its column is.
    pub fn number(&mut self, number: f64, format: Option<&NumberFormat>) -> String {
        self.formatted(number, format).unwrap_or_else(|| match number.fract() == 0.0 {
            true => number.to_string(),
            // Excel keeps 15 digits; the rest is the noise of binary fractions.
            false => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        })
    }

    pub fn moment(&mut self, moment: &ExcelDateTime, format: Option<&NumberFormat>) -> String {
        self.formatted(moment.as_f64(), format).unwrap_or_else(|| plain_moment(moment))
    }

    fn formatted(&mut self, number: f64, format: Option<&NumberFormat>) -> Option<String> {
        let format = format?;
        let code = match (format.format_id, format.format_code.as_str()) {
            // These dates look different on each computer.
            (Some(14 | 22), _) => return None,
            // The standard misprints this one.
            (Some(47), _) => "mm:ss.0",
            (_, code) if code == "@" || code.eq_ignore_ascii_case("general") || code.len() > LONGEST_CODE => {
                return None;
            }
            (_, code) => code,
        };
        // The library panics at some codes that no spreadsheet writes.
        let parse = || catch_unwind(|| ssfmt::NumberFormat::parse(code).ok()).ok().flatten();
        let (parsed, options) =
            (self.parsed.entry(code.to_owned()).or_insert_with(parse).as_ref()?, &self.options);
        let shown = catch_unwind(|| parsed.try_format(number, options)).ok()?.ok()?;
        // Spaces only line the digits up.
        Some(shown.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|shown| !shown.is_empty())
    }
}

fn plain_moment(moment: &ExcelDateTime) -> String {
    let clock = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hours, minutes, 0) => format!("{hours}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        return clock((days * 86_400.0).round() as u64);
    }
    // Past the year 9999 a spreadsheet shows no date either.
    if days >= 2_958_466.0 {
        return days.to_string();
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    match (days.fract() * 86_400.0).round() as u64 {
        0 => format!("{year}-{month:02}-{day:02}"),
        seconds => format!("{year}-{month:02}-{day:02} {}", clock(seconds)),
    }
}
