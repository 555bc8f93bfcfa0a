//! The rule by which an item passes review.

use serde::{Deserialize, Serialize};

use super::{Content, Rating, RatingState, Rubric, Score, Stage, Verdict, score_on};

/// A failure tag always fails an item. The rest is the lead's to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct PassRule {
    /// From every rater, on every scale.
    pub least_score: u8,
    /// Most raters must answer it rightly with everything in view.
    pub must_be_solved: bool,
    /// Most raters must not answer it rightly from the text alone.
    pub must_need_media: bool,
}

impl Default for PassRule {
    /// 3 is MuseBench's “acceptable with minor edits” (C.9).
    fn default() -> Self {
        Self { least_score: 3, must_be_solved: true, must_need_media: true }
    }
}

/// One way in which ratings break the rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failing {
    pub calls_for: Verdict,
    /// A sentence.
    pub reason: String,
}

impl Rubric {
    /// `ratings` are of any version of the item. `settled` are the lead's scores, which replace the raters'.
    pub fn failings(&self, content: &Content, ratings: &[Rating], settled: &[Score]) -> Vec<Failing> {
        let given = || ratings.iter().filter(|rating| rating.state == RatingState::Given);
        let fresh: Vec<&Rating> = given().filter(|rating| rating.judged == *content).collect();
        let fix = |reason| Failing { calls_for: Verdict::Fix, reason };
        let mut failings = Vec::new();

        let tags = self.tags.iter().filter(|tag| fresh.iter().any(|one| one.first_tags().contains(&tag.id)));
        failings.extend(tags.map(|tag| Failing {
            calls_for: tag.severity.verdict(),
            reason: format!("Tagged “{}”.", tag.name),
        }));

        let least = self.pass.least_score;
        for scale in &self.dimensions {
            let lowest = fresh.iter().filter_map(|rating| score_on(rating.first_scores(), scale.id)).min();
            if let Some(score) = score_on(settled, scale.id).or(lowest).filter(|&score| score < least) {
                failings.push(fix(format!("“{}” got {score}, and needs {least}.", scale.name)));
            }
        }

        let last_answers = |ratings: &[&Rating]| {
            let last = ratings
                .iter()
                .filter_map(|rating| rating.blind.last().filter(|one| one.stage >= Stage::Silent));
            tally(last.map(|answer| content.is_answered_by(&answer.chosen)))
        };
        let ((right, tried), when) = match last_answers(&fresh) {
            // Those who rated it again knew the key, so their earlier answers stand, against the key as it is now.
            (_, 0) if !fresh.is_empty() => {
                (last_answers(&Vec::from_iter(given())), ", and nobody has answered it blind since the edit")
            }
            fresh => (fresh, ""),
        };
        if self.pass.must_be_solved && tried > 0 && 2 * right <= tried {
            failings.push(fix(format!(
                "{} of {tried} got it wrong with everything in view{when}.",
                tried - right
            )));
        }

        // New evidence does not mend a text that gives its answer away.
        let has_same_text = |rating: &&Rating| {
            (&rating.judged.stem, &rating.judged.options) == (&content.stem, &content.options)
        };
        let from_text = given()
            .filter(has_same_text)
            .filter(|rating| rating.blind.first().is_some_and(|answer| answer.stage == Stage::Text));
        let (solved, tried) = tally(from_text.map(|rating| rating.solved_at() == Some(Stage::Text)));
        if self.pass.must_need_media && 2 * solved > tried {
            failings.push(fix(format!("{solved} of {tried} got it right from the text alone.")));
        }
        failings
    }
}

/// How many are true, and how many there are.
fn tally(outcomes: impl Iterator<Item = bool>) -> (usize, usize) {
    outcomes.fold((0, 0), |(hits, all), hit| (hits + usize::from(hit), all + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        item::Evidence,
        review::{Opinion, rating::tests::answered},
    };

    fn rated(outcomes: &str, score: u8) -> Rating {
        let scores =
            Rubric::standard().dimensions.iter().map(|one| Score { id: one.id, value: score }).collect();
        Rating { scores, state: RatingState::Given, ..answered(outcomes) }
    }

    fn reasons(ratings: &[Rating], settled: &[Score]) -> Vec<String> {
        let failings = Rubric::standard().failings(&ratings[0].judged, ratings, settled);
        failings.into_iter().map(|failing| failing.reason).collect()
    }

    #[test]
    fn an_item_must_be_answerable_and_need_its_media() {
        assert_eq!(reasons(&[rated("wrrr", 3), rated("rrrr", 5)], &[]), [""; 0]);
        assert_eq!(reasons(&[rated("rwrr", 3), rated("rrrr", 5)], &[]), [""; 0]);
        assert_eq!(
            reasons(&[rated("rrrr", 5), rated("rrrr", 5)], &[]),
            ["2 of 2 got it right from the text alone."]
        );
        assert_eq!(
            reasons(&[rated("wwww", 5), rated("wrrr", 5)], &[]),
            ["1 of 2 got it wrong with everything in view."]
        );
    }

    #[test]
    fn the_lowest_first_score_counts_until_the_lead_settles_it() {
        let (low, high) = (rated("wrrr", 2), rated("wrrr", 5));
        let raised = Rating { first: Some(Opinion { scores: low.scores, tags: vec![] }), ..high.clone() };
        let ratings = [raised, high];
        assert_eq!(reasons(&ratings, &[])[0], "“Holistic quality” got 2, and needs 3.");
        assert_eq!(reasons(&ratings, &ratings[1].scores[1..]).len(), 1);
    }

    #[test]
    fn wrong_answers_stand_until_the_key_moves_to_them_or_someone_answers_blind() {
        let wrong = rated("wwww", 5);
        let again = |judged: Content| Rating { judged, blind: vec![], ..wrong.clone() };
        let reworded = again(Content { stem: "New".into(), ..wrong.judged.clone() });
        assert_eq!(reasons(&[reworded.clone(), wrong.clone()], &[]).len(), 1);
        let newcomer = Rating { judged: reworded.judged.clone(), ..rated("wrrr", 5) };
        assert_eq!(reasons(&[reworded, newcomer, wrong.clone()], &[]), [""; 0]);

        let (mut chose_b, b) = (wrong.clone(), crate::id::ChoiceId::random());
        chose_b.blind[3].chosen = vec![b];
        let rekeyed = again(Content { options: vec![(b, "b".into(), true)], ..Content::default() });
        assert_eq!(reasons(&[rekeyed, chose_b], &[]), [""; 0]);
    }

    #[test]
    fn only_a_new_text_mends_a_text_that_gives_its_answer_away() {
        let (rubric, ratings) = (Rubric::standard(), [rated("rrrr", 1)]);
        let recut = Content { evidence: Some(Evidence::default()), ..ratings[0].judged.clone() };
        assert_eq!(rubric.failings(&recut, &ratings, &[]).len(), 1);
        assert_eq!(rubric.failings(&Content { stem: "New".into(), ..recut }, &ratings, &[]), []);
    }
}
