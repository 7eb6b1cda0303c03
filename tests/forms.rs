//! The reader on samples, decorations, limits and noise.

use std::io::{Read, repeat};
use std::path::{Path, PathBuf};

use nonant::{Puzzle, Reader};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const LINE: &str =
    "3......1.69.....8.2.4.7.......6....8...9837.........32....4...1..673.54..2...6...";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/forms").join(name)
}

fn cases() -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> =
        sample("cases").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "want"));
    paths.sort();
    paths
        .into_iter()
        .map(|want| (want.clone(), std::fs::read(want.with_extension("")).unwrap()))
        .collect()
}

#[test]
fn every_sample_has_its_solutions() {
    for (want, bytes) in cases() {
        let solved = |puzzle: &Puzzle| {
            let digits: Vec<_> =
                nonant::solve(puzzle).unwrap().cells().iter().map(u8::to_string).collect();
            digits.join(if digits.len() > 81 { "," } else { "" }) + "\n"
        };
        let found: String =
            Reader::new(&bytes[..]).map(|item| solved(&item.unwrap().puzzle())).collect();
        assert_eq!(found, std::fs::read_to_string(&want).unwrap(), "{want:?}");
    }
}

#[test]
fn a_malformed_sample_gives_one_error() {
    for row in std::fs::read_to_string(sample("refuse/EXPECT.tsv")).unwrap().lines().skip(1) {
        let bytes = std::fs::read(sample("refuse").join(row.split('\t').next().unwrap())).unwrap();
        let errors = Reader::new(&bytes[..]).filter(Result::is_err).count();
        assert_eq!(errors, usize::from(row.contains("\tmalformed\t")), "{row}");
    }
}

/// `LINE` a row to a line, where `@` in `before` is the row's number.
fn grid(before: &str, between: &str, after: &str, blank: &str) -> String {
    let row = |row: usize| {
        let cells: Vec<_> =
            LINE[row * 9..][..9].chars().map(|c| c.to_string().replace('.', blank)).collect();
        format!("{}{}{after}\n", before.replace('@', &(row + 1).to_string()), cells.join(between))
    };
    (0..9).map(row).collect()
}

#[test]
fn decorations_do_not_change_the_puzzle() {
    let forms = [
        grid("> > ", " ", "", "."),
        grid("Row @: ", " ", "", "0"),
        grid("r@ | ", "", "", "."),
        grid("", "", "", ".").replace('\n', "\r"),
        grid("", " ", "\n", "_"),
        grid("", ",", ",", ""),
        grid(",,", ",", ",,", ""),
        grid("\"", "\",\"", "\"", ""),
        grid("", ".0,", ".0", "0"),
        grid("", " & ", " \\\\", "."),
        grid("[", " ", "]", "0"),
        grid("(", ", ", "), # row", "None"),
        grid("\x1b[1m", " ", "\x1b[0m", "·"),
        format!("sep=;\n{}", grid("", ";", "", "")),
        format!("Puzzle 12\n2024-03-09\n```\n{}```", grid("", " ", "", ".")),
        format!("[code]{}[/code]", grid("", "", "", ".")),
        format!("  A B C D E F G H I\n{}", grid("@ ", " ", "", ".")),
        format!(",1,2,3,4,5,6,7,8,9\n{}", grid("@,", ",", "", "")),
        format!("|A|B|C|D|E|F|G|H|I|\n{}|\n{}", "|---".repeat(9), grid("| ", " | ", " |", " ")),
        format!("<table>{}</table>", grid("<tr><td>", "</td><td>", "</td></tr>", "&nbsp;")),
        format!("{LINE} 2.3/1.2/1.2 medium naked-single"),
        format!("[\n \"{LINE}\"\n]"),
        format!("[{{\"rating\":2.3,\"grid\":\"{LINE}\"}}]"),
        grid("", "", "/", ".").replace('\n', ""),
    ];
    let misread = |form: &&String| {
        !form.parse::<Puzzle>().is_ok_and(|puzzle| puzzle.givens().to_string() == LINE)
    };
    assert_eq!(forms.iter().filter(misread).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn a_grid_beside_unknown_rules_is_refused() {
    assert!(format!("{{\"grid\":\"{LINE}\",\"cages\":[[1,2]]}}").parse::<Puzzle>().is_err());
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    for (start, filler, limit) in [
        ("", b'1', "1 MiB"),
        ("", b'[', "64 deep"),
        ("{\"a\":", b'\n', "16 MiB"),
        ("", 0, "not text"),
    ] {
        let items: Vec<_> = Reader::new(start.as_bytes().chain(repeat(filler))).collect();
        assert!(matches!(&items[..], [Err(error)] if error.message().contains(limit)), "{items:?}");
    }
    assert!(".".repeat(36 * 36).parse::<Puzzle>().unwrap_err().message().contains("32x32"));
}

#[test]
fn no_input_panics_or_is_echoed_raw() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let marks = b"\n\t ,;|\"[]{}<>-+*.019Ax:=#";
    for (_, original) in cases() {
        for round in 0..100 {
            let mut bytes = original.clone();
            for _ in 0..if round < 5 { bytes.len() * 4 } else { 1 + below(6) } {
                let at = below(bytes.len());
                bytes[at] =
                    if round % 2 == 0 { below(256) as u8 } else { marks[below(marks.len())] };
            }
            for error in Reader::new(&bytes[..]).filter_map(Result::err) {
                let shown = error.message().to_owned() + &error.excerpt().unwrap_or_default();
                assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
            }
        }
    }
}
