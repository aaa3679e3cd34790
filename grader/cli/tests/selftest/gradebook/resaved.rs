//! Seeded tables, saved in the ways that spreadsheet programs save them.

use fastrand::Rng;

use super::*;

fn encoded(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    }
}

#[test]
fn only_the_grades_change_however_the_export_was_saved() {
    let term = Term::of(
        Platform::Plain,
        &[("0041", "0041", Some(85.0)), ("Zoë Sample", "Zoë Sample", Some(30.0))],
    );
    for seed in 0..crate::property::fuzz_rounds(80) as u64 {
        let mut rng = Rng::with_seed(seed);
        let separator = rng.choice([",", ";", "\t"]).unwrap();
        let line_end = rng.choice(["\n", "\r\n", "\r", "\n\n"]).unwrap();
        let (maximum, grade) = rng.choice([("10.00", "{8.5}"), ("10,00", "{8,5}")]).unwrap();
        let id = rng.choice(["0041", "41", " 41 ", "'0041"]).unwrap();
        let note = rng.choice(["a;b,c\td", "two\r\nlines", "say \"hi\"", "=1+1"]).unwrap();
        let mut rows = vec![
            ["Student", "ID", "SIS User ID", "Notes", "PA0 (5)", "Score"],
            ["    Points Possible", "", "", "", maximum, "(read only)"],
            ["Sample, Ann", "1", id, note, grade, "x"],
            ["Sample, Zoë", "2", "", note, "{3}", "x"],
            ["Sample, Cy", "3", "", note, "", "x"],
        ];
        rng.shuffle(&mut rows[2..]);
        rows.insert(rng.usize(..rows.len()), [""; 6]);
        if rng.bool() {
            rows.insert(0, ["Spring grades", "", "", "", "", ""]);
        }
        // A cell that is to hold a decimal comma needs its quotes beforehand too.
        let quote_all = rng.bool() || (separator == "," && grade.contains(','));
        let cell = |text: &str| {
            let is_quoted = quote_all || text.contains(separator) || text.contains(['"', '\n']);
            if is_quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
        };
        let lines: Vec<_> = rows.iter().map(|row| row.map(cell).join(separator)).collect();
        let (before, after) =
            before_and_after(&(lines.join(line_end) + rng.choice(["", line_end]).unwrap()));
        let encoding = rng.u8(..5);
        let filled = term.fill(encoded(&before, encoding));
        let shown = String::from_utf8_lossy(&filled.file);
        assert!(
            filled.file == encoded(&after, encoding),
            "seed {seed}: {shown:?} is not {after:?}"
        );
    }
}

#[test]
fn a_mangled_export_is_refused_or_gives_no_grade_to_a_stranger() {
    let term = Term::of(Platform::Blackboard, &[("ann", "Sample Ann", Some(77.0))]);
    let export = b"Last Name,Username,PA0 [Total Pts: 100 Score] |1\nSample,bo,\nSample,ann,\n";
    let mut filled_in = 0;
    for seed in 0..crate::property::fuzz_rounds(120) as u64 {
        let mut rng = Rng::with_seed(seed);
        let mut mangled = export.to_vec();
        mangled.insert(rng.usize(..export.len()), *rng.choice(b"\",;\n\r\t\0\xff[ ").unwrap());
        let Ok(filled) = term.try_fill(&mangled, &[]) else { continue };
        let text = String::from_utf8_lossy(&filled.file);
        for line in text.split(['\n', '\r']).filter(|line| line.ends_with("77")) {
            assert!(line.contains("ann"), "seed {seed}: {text:?}");
            filled_in += 1;
        }
    }
    assert!(filled_in > 30, "most slips should do no harm");
}
