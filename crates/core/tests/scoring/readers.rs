use clipwright_core::scoring::{Reader, Row};
use clipwright_testing::seeded;
use proptest::prelude::*;

use crate::fixtures::{INSTRUMENTS, graded, row};

/// Each case is `reply => letters`, with nothing after the arrow for unparsed and `¶` for a line break.
#[track_caller]
fn assert_reads(reader: Reader, options: &[&str], keys: &str, cases: &str) {
    let misread = cases.lines().filter(|line| !line.trim().is_empty()).filter_map(|line| {
        let (reply, expected) = line.trim().rsplit_once("=>").unwrap();
        let read =
            reader.read(&row(1, options, keys, &reply.trim_end().replace('¶', "\n"))).picked.to_string();
        (read != expected.trim()).then(|| format!("{line}, not “{read}”"))
    });
    let misread: Vec<_> = misread.collect();
    assert!(misread.is_empty(), "\n{}", misread.join("\n"));
}

#[test]
fn careful_finds_a_stated_answer() {
    let cases = r#"
        C => C
        c => C
        c. => C
        (c) => C
        [C] => C
        **C** => C
        `C` => C
        'C' => C
        C) => C
        C? => C
        Ｃ => C
        C. Banjo. => C
        c) banjo => C
        C - Banjo => C
        C Banjo => C
        Banjo (C) => C
        Option C => C
        Option A => A
        Choice: C => C
        Answer: C => C
        Answer:C => C
        Answer C => C
        answer: a => A
        ANSWER: C => C
        Best answer: C => C
        Best option: (C) => C
        Correct: C => C
        **Answer:** C => C
        ### Answer¶C => C
        **Final Answer**¶¶**C. Banjo** => C
        The answer is:¶¶C => C
        The answer's C => C
        the answer is c => C
        The answer is option C. => C
        The answer is A because it has six strings. => A
        The answer to this question is C. => C
        The correct answer, going by the sound, is C. => C
        The option that best describes the sound is (C). => C
        The instrument is C. => C
        My choice would be C, as it twangs. => C
        I'd go with C. => C
        I think it's C. => C
        I believe C is correct. => C
        I would say A. => A
        A is correct. => A
        A seems the most likely. => A
        A because of the frets. => A
        A. => A
        A: Guitar => A
        Based on the video, C. => C
        According to the audio: C => C
        A man plays it, so C => C
        A careful listen suggests option C. => C
        After a close look, D. => D
        Definitely C => C
        Everything points to C. => C
        Only C => C
        Probably C. => C
        It might be C. => C
        C. A man plucks it. => C
        C. There is no guitar in the clip. => C
        C¶¶A guitar has six strings, and this has five. => C
        A man sits on a porch.¶¶C => C
        The answer is \boxed{C} => C
        $\boxed{\text{C}}$ => C
        {"answer": "C"} => C
        {"reason": "A guitar is not heard", "final_answer": "C"} => C
        {'answer': 'A', 'confidence': 0.9} => A
        ```json¶{"choice": "C"}¶``` => C
        <answer>C</answer> => C
        <ANSWER> c </ANSWER> => C
        <answer>Banjo => C
        <think>The answer is A. No, B.</think>C => C
        The answer is A.</think>¶¶It is C. => C
        <think>It twangs, so the answer is C.</think>¶<thi => C
        <|begin_of_box|>C<|end_of_box|> => C
        答案是C。 => C
        因此，故选C：班卓琴 => C
        La réponse est C. => C
        Die Antwort ist C. => C
        정답은 C입니다. => C
        Banjo. => C
        Cello. => B
        A banjo. => C
        a banjo => C
        The man is playing a banjo. => C
        Answer: A banjo => C
        The answer is the harp. => D
        In B-roll from the U.S.A., we hear a banjo. => C
        He plays a banjo in the key of D. => C
        The song is in D major, on a banjo. => C
    "#;
    assert_reads(Reader::Careful, &INSTRUMENTS, "C", cases);
}

#[test]
fn careful_follows_what_is_set_aside_or_taken_back() {
    let cases = "
        Not A. I pick (C). => C
        Not A, but C. => C
        C, not A => C
        The answer is C, not B. => C
        The answer is not A; it is C. => C
        It isn't A or B. It's C. => C
        It is C rather than A. => C
        Neither A nor B; C. => C
        A is wrong, B is wrong, C is correct. => C
        A and B are incorrect. The answer is C. => C
        Answer: C, A is wrong => C
        The answer is C. Option A is incorrect, and B does not fit. => C
        Answer: C¶Explanation: A is a guitar, B is a cello and D is a harp. => C
        The answer is C. If it were bowed, the answer would be B. => C
        We can rule out A and B. D is unlikely. That leaves C. => C
        At first I thought the answer was A, but it is C. => C
        The answer is A. Wait, no, it's C. => C
        Answer: A¶On reflection, the final answer is C. => C
        Some might say A, but I choose C. => C
        Is it A? No. C. => C
        I don't think the answer is A. I think C. => C
        There is no doubt that the answer is C. => C
        With no bow in sight the answer is C. => C
        It is not a guitar but a banjo. => C
        There is no guitar, cello or harp; he plays a banjo. => C
        A. Guitar - incorrect¶B. Cello - incorrect¶C. Banjo - correct¶D. Harp - incorrect => C
        A. Guitar¶B. Cello¶C. Banjo¶D. Harp¶¶Answer: C => C
        A. Guitar: six strings.¶B. Cello: bowed.¶C. Banjo: a drum head.¶D. Harp: tall.¶So the best option is C. => C
        Answer A has six strings. Answer C is correct. => C
        Between A and C, I pick C. => C
        C</s> => C
        <p>The answer is <b>C</b></p> => C
        I cannot be sure, but my best guess is C. => C
    ";
    assert_reads(Reader::Careful, &INSTRUMENTS, "C", cases);
}

#[test]
fn careful_does_not_guess() {
    let cases = "
        =>
        I cannot tell. =>
        I can't tell whether it is a banjo. =>
        As an AI, I am unable to hear the clip. =>
        A man is playing an instrument. =>
        A lot is unclear here. =>
        None of the above =>
        <answer>None of these</answer> so perhaps C =>
        N/A =>
        Answer: N/A =>
        E =>
        The answer is E. =>
        3 =>
        A, C =>
        AC =>
        A or C =>
        A/C =>
        Either A or C. =>
        The answer is B or C. =>
        It could be A, or maybe C. =>
        Both A and C are correct. =>
        A is correct. C is correct. =>
        Guitar or banjo. =>
        I hear a guitar and then a banjo. =>
        A. Banjo. =>
        Not A. =>
        The answer is not C. =>
        It is not a banjo. =>
        C is wrong. =>
        A. Guitar¶B. Cello¶C. Banjo¶D. Harp =>
        We need a plan B. =>
        Vitamin C is good for you. =>
        <think>It could be a banjo, though the =>
        <think>The answer is C.</think> I cannot tell. =>
        Failed to obtain answer via API. =>
    ";
    assert_reads(Reader::Careful, &INSTRUMENTS, "C", cases);
}

#[test]
fn careful_reads_sets() {
    let cases = r#"
        A,C => A,C
        a, c => A,C
        C, A => A,C
        A C => A,C
        AC => A,C
        DAC => A,C,D
        A;C => A,C
        A/C => A,C
        A & C => A,C
        A and C => A,C
        A、C => A,C
        A¶C => A,C
        (A)(C) => A,C
        A, B, and D. => A,B,D
        A,B,C,D => A,B,C,D
        B => B
        ['A', 'C'] => A,C
        {"answer": ["A", "C"]} => A,C
        Answer: AC => A,C
        ANSWER: A, C => A,C
        <answer>B, D</answer> => B,D
        The answers are A and C, not B. => A,C
        The correct options are **A** and **C**. B is a distractor. => A,C
        Options A and C are correct. => A,C
        Both A and C => A,C
        A-B => A,B
        A-C =>
        A and C, but not D => A,C
        A is correct. B is wrong. C is also correct. => A,C
        I pick A, for its frets, and C, for its twang. => A,C
        I choose A. I also choose C. => A,C
        A. Guitar¶C. Banjo => A,C
        A. Guitar, C. Banjo => A,C
        (A) Guitar and (C) Banjo => A,C
        The correct options are:¶- A. Guitar: heard first¶- C. Banjo: heard later => A,C
        A: yes¶B: no¶C: yes¶D: no => A,C
        Guitar and banjo. => A,C
        A man plays B and D. => B,D
        A or C =>
        A, E =>
        All except B =>
        None =>
    "#;
    assert_reads(Reader::Careful, &INSTRUMENTS, "AC", cases);
}

#[test]
fn careful_minds_what_the_options_say() {
    let sizes = "Medium close-up => B\nIt is a medium shot. => A\nC. Close Up => C\nA. Medium Close Up =>\nfisheye => D";
    assert_reads(
        Reader::Careful,
        &["Medium", "Medium Close Up", "Close Up", "Ultra Wide / Fisheye"],
        "A",
        sizes,
    );
    let yes_no = "Yes => B\nNo, it is lit from above. => A\nYes, there is no doubt. => B\nI have no idea. =>\nA. no => A";
    assert_reads(Reader::Careful, &["no", "yes"], "A", yes_no);
    let letters = "C major => A\nB. A minor => B\nD. Both A and B => D\nBoth A and B => D\nC => C";
    assert_reads(Reader::Careful, &["C major", "A minor", "D minor", "Both A and B"], "A", letters);
    let sentences = "A man runs. => B\nA. A dog barks => A\nA dog barks => A\nAnswer: A man runs => B";
    assert_reads(Reader::Careful, &["A dog barks.", "A man runs."], "A", sentences);
    assert_reads(
        Reader::Careful,
        &["One.", "Two.", "Three."],
        "A",
        "2 => B\nThere are three bells. => C\nNo one knows. =>",
    );
}

#[test]
fn shotbench_keeps_to_its_own_rule() {
    let cases = "
        Answer: C => C
        <Answer>B</Answer><answer>C</answer> => B
        <think>A</think><answer>a banjo</answer> => C
        A man plays it, so C =>
        A banjo => A
        c =>
        C-flat on a harp => D
        guitar or banjo =>
    ";
    assert_reads(Reader::Shotbench, &["Guitar", "Cello", "Banjo", "Harp"], "C", cases);
}

#[test]
fn exact_is_equality_after_trimming_and_lower_casing() {
    assert_reads(Reader::Exact, &INSTRUMENTS, "C", "¶c¶ => C\nB => B\nC. =>\nBanjo. =>\nA,C =>");
    assert_reads(Reader::Exact, &INSTRUMENTS, "AC", "a,c => A,C\nA, C =>\nC,A =>\nB,D => B,D");
    let spelled = |reply| Row { key_text: Some("A, C".into()), ..row(1, &INSTRUMENTS, "AC", reply) };
    assert_eq!(
        ["a, c", "A,C"].map(|reply| Reader::Exact.read(&spelled(reply)).picked.to_string()),
        ["A,C", ""]
    );
}

#[test]
fn a_reading_shows_the_words_that_it_took() {
    let reply = "İt twangs. Not A. I pick (C) Banjo, surely.";
    assert_eq!(&reply[Reader::Careful.read(&row(1, &INSTRUMENTS, "C", reply)).span], "C) Banjo");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_reply_is_read_within_its_text_and_its_options(
        reply in "(A|b|C|E|banjo|answer|is|not|or|İ|答|ẞ|<think>|</think>|<answer>|</answer>|<|>|[ .,:()'\n-]|\\PC){0,40}",
        keys in "C|AC",
    ) {
        let run = graded(vec![row(1, &INSTRUMENTS, &keys, &reply)]);
        let answer = run.answer(0).unwrap();
        for reading in Reader::ALL.map(|reader| answer.found.by(reader)) {
            prop_assert!(reading.picked.is_within(answer.row.offered) && reply.get(reading.span.clone()).is_some());
        }
        prop_assert!(answer.found.conclusion.as_ref().is_none_or(|conclusion| reply.get(conclusion.span.clone()).is_some()));
    }
}

/// As the models' chat templates write them, with and without the special tokens.
#[test]
fn a_guess_inside_a_models_reasoning_never_beats_its_answer() {
    let cases = "
        ◁think▷At first the answer is A. Hmm.◁/think▷C => C
        ◁think▷<answer>A</answer>, or is it?◁/think▷It is a banjo. => C
        The answer is A.<|close|>think<|sep|><|open|>response<|sep|>C<|close|>response<|sep|><|close|>message<|sep|> => C
        <|channel|>analysis<|message|>The answer is A.<|end|><|start|>assistant<|channel|>final<|message|>C<|return|> => C
        analysisThe answer is A. Or not.assistantfinalC => C
        [THINK]The answer is A.[/THINK]C => C
        ◁think▷The answer is A. But then the strings =>
        <|channel|>analysis<|message|>The answer is A, unless =>
    ";
    assert_reads(Reader::Careful, &INSTRUMENTS, "C", cases);
}
