//! One time, however it is spelt.

/// What only a whole file can say about its times.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// For timecodes, whose last part counts frames.
    frames_a_second: i64,
    /// Teams pads nothing, so its `0:0:2.90` is 2 s and 90 ms.
    counts_milliseconds: bool,
}

/// Above these, a timecode's last part can only be hundredths.
const FRAME_RATES: [i64; 6] = [24, 25, 30, 48, 50, 60];

impl Default for Clock {
    fn default() -> Self {
        Self { frames_a_second: 100, counts_milliseconds: false }
    }
}

/// A time's digits.
struct Parts {
    seconds: i64,
    fraction: String,
    is_timecode: bool,
    has_short_minutes: bool,
}

impl Clock {
    /// A file does not give its frame rate, so this takes the lowest usual one that has all its frame numbers.
    pub fn of(text: &str) -> Self {
        let words =
            text.split(|c: char| !c.is_ascii_digit() && !":;.".contains(c)).filter(|word| word.len() > 2);
        let (mut last_frame, mut drops_frames, mut widths) = (0, false, [false; 4]);
        for (word, parts) in words.filter_map(|word| Some((word, parts(word)?))) {
            if parts.is_timecode {
                last_frame = last_frame.max(parts.fraction.parse().unwrap_or(0));
                drops_frames |= word.contains(';');
            } else if parts.has_short_minutes {
                widths[parts.fraction.len().min(3)] = true;
            }
        }
        let fits = |rate: &i64| *rate > last_frame && (!drops_frames || rate % 30 == 0);
        Self {
            frames_a_second: FRAME_RATES.into_iter().find(fits).unwrap_or(100),
            counts_milliseconds: widths[3] && (widths[1] || widths[2]),
        }
    }

    pub fn at_rate(frames_a_second: i64) -> Self {
        Self { frames_a_second: frames_a_second.max(1), ..Self::default() }
    }

    /// Of a time that has minutes. The fraction is a decimal one: ",04" is 40 ms.
    pub fn milliseconds(self, time: &str) -> Option<i64> {
        let Parts { seconds, fraction, is_timecode, .. } = parts(time)?;
        let thousandths = match fraction.parse::<i64>() {
            Ok(frames) if is_timecode => frames * 1000 / self.frames_a_second,
            Ok(count) if self.counts_milliseconds && count < 1000 => count,
            _ => format!("{fraction:0<3}")[..3].parse().ok()?,
        };
        Some(seconds * 1000 + thousandths)
    }

    /// Also of seconds alone: "7", "7.38" or "7.38s".
    pub fn loose_milliseconds(self, time: &str) -> Option<i64> {
        // Shifting subtitles can leave the first a little before the start.
        let (is_negative, time) = time.strip_prefix('-').map_or((false, time), |time| (true, time));
        let seconds = || {
            let digits = time.strip_suffix('s').unwrap_or(time).replace(',', ".");
            let seconds = digits.parse().ok().filter(|seconds: &f64| (0.0..3.6e6).contains(seconds))?;
            digits.starts_with(|c: char| c.is_ascii_digit()).then(|| (seconds * 1000.0).round() as i64)
        };
        self.milliseconds(time).or_else(seconds).map(|ms| if is_negative { 0 } else { ms })
    }
}

/// Takes `1:05`, `0:01:05,5`, `00:00:60.000`, `00.01.05,500`, `00:01:05:500`, and timecodes with `:` or `;`.
fn parts(time: &str) -> Option<Parts> {
    const MARKS: [char; 6] = [':', ';', '.', ',', '：', '，'];
    let groups: Vec<&str> =
        time.trim_end_matches(['.', ',']).splitn(5, MARKS).map(|group| group.trim_matches(' ')).collect();
    if groups.iter().any(|group| group.is_empty() || !group.bytes().all(|byte| byte.is_ascii_digit())) {
        return None;
    }
    let is_colon: Vec<bool> =
        time.matches(MARKS).map(|mark| [":", ";", "："].contains(&mark)).take(groups.len() - 1).collect();
    let (hours, minutes, seconds, fraction) = match (&groups[..], &is_colon[..]) {
        (&[minutes, seconds], [true]) => ("0", minutes, seconds, ""),
        (&[minutes, seconds, fraction], [true, false]) => ("0", minutes, seconds, fraction),
        (&[hours, minutes, seconds], [true, true]) => (hours, minutes, seconds, ""),
        (&[hours, minutes, seconds, fraction], _) => (hours, minutes, seconds, fraction),
        _ => return None,
    };
    let number = |digits: &str, limit: i64| digits.parse::<i64>().ok().filter(|number| *number < limit);
    Some(Parts {
        seconds: (number(hours, 1000)? * 60 + number(minutes, 10_000)?) * 60 + number(seconds, 100)?,
        fraction: fraction.chars().take(9).collect(),
        is_timecode: matches!(is_colon[..], [_, _, true]) && fraction.len() <= 2,
        has_short_minutes: groups.len() == 4 && minutes.len() == 1,
    })
}
