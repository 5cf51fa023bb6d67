//! Files of integers, which have a fast way of their own.

use acec_engine::{ColumnType, Database, FactsError, Malformation, Origin, Settings};

/// The file as it is written again.
fn read(text: &str, threads: usize) -> Result<String, FactsError> {
    let settings = Settings {
        threads,
        ..Settings::default()
    };
    let mut db = Database::new(settings);
    let mut loader = db.loader("e", 2, Origin(0));
    loader.read_facts(text.as_bytes(), &[ColumnType::Number; 2])?;
    loader.finish().unwrap();
    let mut written = Vec::new();
    db.write_facts("e", &mut written).unwrap();
    Ok(String::from_utf8(written).unwrap())
}

#[test]
fn integers_of_every_length_are_read_whole() {
    let digits = "9876543210987654321098765";
    for end in 1..=digits.len() {
        let text = format!("1\t{}\n2\t1000000000\n", &digits[..end]);
        assert_eq!(read(&text, 1).unwrap(), text);
    }
    assert_eq!(
        read("00000000007\t010\r\n8\t0", 1).unwrap(),
        "7\t10\n8\t0\n"
    );
}

#[test]
fn a_byte_next_to_the_digits_is_no_digit() {
    for stray in ["/", ":", "°", "¹", " "] {
        let error = read(&format!("1\t2{stray}\n3\t44444444\n"), 1).unwrap_err();
        let is_placed = matches!(
            error,
            FactsError::Malformed {
                line: 1,
                column: 3,
                ..
            }
        );
        assert!(is_placed, "{error:?}");
    }
}

#[test]
fn a_large_file_keeps_its_rows_and_line_numbers_on_any_number_of_threads() {
    let row = |n: i64| format!("{n}\t{}\n", if n == 30_000 { -n } else { n % 977 });
    let text: String = (1..=70_000).map(row).collect();
    for threads in [1, 3] {
        assert!(read(&text, threads).unwrap() == text);
        let error = read(&text.replace("\n69000\t", "\n69000 "), threads).unwrap_err();
        let is_placed = matches!(
            error,
            FactsError::Malformed {
                line: 69_000,
                problem: Malformation::Fields { found: 1, .. },
                ..
            }
        );
        assert!(is_placed, "{error:?}");
    }
}
