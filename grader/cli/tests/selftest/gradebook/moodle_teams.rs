//! Teams and participants are numbered apart, so a number alone names nobody.

use super::*;

/// The headings from the identifier to the maximum, and the word for a participant.
const LANGUAGES: [(&str, &str); 5] = [
    ("Identifier,Full name,Email address,Status,Group,Grade,Maximum grade", "Participant "),
    ("Identifierare,Namn,E-postadress,Status,Grupp,Betyg,Maximalt betyg", "Deltagare "),
    ("ID,Vollständiger Name,E-Mail,Status,Gruppe,Bewertung,Bestwertung", "Teilnehmer/in"),
    ("Identifier,Nome completo,Email,Stato,Gruppo,Valutazione,Voto massimo", "Partecipante "),
    ("ID,氏名,メール,状態,グループ,評点,最大評点", "参加者"),
];

/// Each row is a participant's number, name, team and grade.
#[track_caller]
fn assert_fills_in_any_language(term: &Term, rows: &[(u32, &str, &str, &str)]) -> Filled {
    let [.., last] = LANGUAGES.map(|(header, word)| {
        let line = |(number, name, team, grade): &(u32, &str, &str, &str)| {
            format!("{word}{number},{name},s{number}@example.edu,x,{team},{grade},100\n")
        };
        let table = format!("{header}\n{}", rows.iter().map(line).collect::<String>());
        term.assert_fills_with(&table, &["--column", header.split(',').nth(5).unwrap()])
    });
    last
}

#[test]
fn every_member_gets_their_teams_grade() {
    let teams = [
        ("12", "Lag A", Some(80.0)),
        ("13", "Anns lag B", Some(60.0)),
        // No team of this name is left, and its number is that of somebody with a similar name.
        ("14", "Sample", Some(1.0)),
    ];
    let rows = [
        (11, "Sample Ann", "Lag A", "{80}"),
        (12, "Sample Bo", "Ann's lag_B", "{60}"),
        (13, "Sample Cy", "Lag A", "{80}"),
        (14, "Sample Di", "Lag C", ""),
    ];
    assert_fills_in_any_language(&Term::of(Platform::Moodle, &teams), &rows)
        .assert_says("the name does not (1):\n  Sample (14): 1 (line 5 has Sample Di)");
}

#[test]
fn teams_whose_names_differ_only_in_punctuation_are_not_mixed_up() {
    let teams = [("1", "Lag 11", Some(80.0)), ("2", "AB", Some(60.0))];
    let rows = [
        (1, "Sample Ann", "Lag 1-1", ""),
        (2, "Sample Bo", "Lag 11", "{80}"),
        (3, "Sample Cy", "A/B", ""),
        (4, "Sample Di", "A:B", ""),
    ];
    assert_fills_in_any_language(&Term::of(Platform::Moodle, &teams), &rows)
        .assert_says("AB (2): 60 (line 4 or 5)");
}

#[test]
fn a_participants_number_counts_where_the_name_agrees() {
    let students = [
        ("11", "Ann OSample", Some(80.0)),
        ("12", "Lag A-Bo Sample", Some(70.0)),
        ("13", "Cy Sample", Some(60.0)),
    ];
    let rows = [
        (11, "Ann O'Sample", "", "{80}"),
        (12, "Bo Sample", "", "{70}"),
        (13, "Di Sample", "", ""),
    ];
    assert_fills_in_any_language(&Term::of(Platform::Moodle, &students), &rows);
}

#[test]
fn blind_marking_needs_no_names() {
    let worksheet = |rows| format!("ID,Status,Bewertung,Bestwertung\n{rows}");
    let options = ["--column", "Bewertung"];
    Term::of(Platform::Moodle, &[("11", "Teilnehmerin", Some(80.0))])
        .assert_fills_with(&worksheet("Teilnehmer/in11,x,{80},100\n"), &options);
    Term::of(
        Platform::Moodle,
        &[("11", "Participant", Some(8.0)), ("12", "Participant", Some(7.0))],
    )
    .assert_fills_with(
        &worksheet("Teilnehmer/in11,x,{8},100\nTeilnehmer/in12,x,{7},100\n"),
        &options,
    );
}

#[test]
fn teams_are_found_in_a_blind_worksheet() {
    Term::of(Platform::Moodle, &[("12", "Lag A", Some(80.0))]).assert_fills_with(
        "Identifierare,Status,Grupp,Betyg\nDeltagare 11,x,Lag A,{80}\nDeltagare 12,x,Lag B,\n",
        &["--column", "Betyg"],
    );
}

#[test]
fn a_worksheet_that_lost_its_names_and_teams_is_refused() {
    let term = Term::of(Platform::Moodle, &[("12", "Lag A", Some(80.0))]);
    term.assert_refused("Identifierare,Betyg\nDeltagare 12,\n", &[], "line 2 has no name");
    term.assert_refused("Identifier,Grade\nParticipant 12,\n", &[], "line 2 has no name");
}
