//! Recognising CircularEval's rotations by VLMEvalKit's numbering: rotation r of question i is i + r × 1,000,000.
//! Where ids are not numbers, our own exports call it `ID~r1`.

use std::collections::HashMap;

use super::Row;

/// The step grows tenfold for as long as the questions' own numbers reach it.
const STEPS: std::ops::Range<u32> = 6..19;

/// Large numbers alone prove nothing, so most of them must ask the same as the row that they would turn.
pub fn find_rotations(rows: &mut [Row]) {
    if rows.iter().any(|row| row.rotation_of.is_some()) {
        return;
    }
    for row in rows.iter_mut() {
        let ours = row.name.rsplit_once("~r").filter(|(_, rotation)| rotation.parse::<u8>().is_ok());
        row.rotation_of = ours.map(|(name, _)| name.to_owned());
    }
    let Some(numbers) = rows.iter().map(|row| row.name.parse().ok()).collect::<Option<Vec<u64>>>() else {
        return;
    };
    let largest = numbers.iter().copied().max().unwrap_or(0);
    let mut steps = STEPS.map(|power| 10_u64.pow(power)).take_while(|&step| step <= largest);
    let Some(step) = steps.find(|&step| is_step(step, &numbers, rows)) else { return };
    for (row, number) in rows.iter_mut().zip(numbers).filter(|(_, number)| *number >= step) {
        row.rotation_of = Some((number % step).to_string());
    }
}

fn is_step(step: u64, numbers: &[u64], rows: &[Row]) -> bool {
    let numbered = || numbers.iter().copied().zip(rows);
    let unturned: HashMap<u64, &Row> = numbered().filter(|(number, _)| *number < step).collect();
    let (mut turned, mut alike) = (0, 0);
    for (number, row) in numbered().filter(|(number, _)| *number >= step) {
        let first = unturned.get(&(number % step));
        turned += 1;
        alike += usize::from(
            first.is_some_and(|first| first.stem == row.stem && first.option_set() == row.option_set()),
        );
    }
    alike * 2 > turned
}
