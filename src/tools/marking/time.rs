//! Puts the times of a form's rows in order.
//!
//! The order decides which of a student's answers is the latest. Each system and language writes
//! times in its own way, so this picks out the numbers and expects no one format.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A number that is greater for a later time. The time must start with its year, or name its month
/// in English, since nothing tells whether `1/12/2026` is in January or in December. No time zone
/// is applied, so the number serves only to compare the rows of one form.
pub(super) fn sortable_time(time: &str) -> Option<u64> {
    let time = time.to_lowercase();
    let mut numbers = Vec::new();
    for digits in time.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()) {
        numbers.push(u64::from(digits.parse::<u16>().ok()?));
    }
    let named_month = MONTHS.iter().position(|month| time.contains(month));
    let (year, month, day, clock) = match (named_month, &numbers[..]) {
        (Some(index), &[day, year, ref clock @ ..]) => (year, index as u64 + 1, day, clock),
        (None, &[year, month, day, ref clock @ ..]) => (year, month, day, clock),
        _ => return None,
    };
    // This refuses a date such as `1/12/2026`, whose first number is no year.
    if year < 1000 {
        return None;
    }

    let part = |index: usize| clock.get(index).copied().unwrap_or(0);
    let mut hour = part(0);
    if time.contains("pm") || time.contains("午後") {
        hour = hour % 12 + 12;
    } else if time.contains("am") || time.contains("午前") {
        hour %= 12;
    }
    // Giving every month 31 days leaves gaps, but keeps the order.
    let days = (year * 12 + month) * 31 + day;
    let minutes = (days * 24 + hour) * 60 + part(1);
    Some(minutes * 60 + part(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_sort_as_each_system_writes_them() {
        let times = [
            "31 December 2025 11:59 PM",
            "2026/01/05 12:30:00 AM GMT+9",
            "2026年 01月 5日 09:00",
            "January 5, 2026, 1:05 PM",
            "2026/01/05 1:06:00 午後 GMT+9",
            "2026-02-01 00:00:00",
        ];
        let sortable = times.map(|time| sortable_time(time).unwrap());
        assert!(sortable.is_sorted_by(|earlier, later| earlier < later), "{sortable:?}");
        assert_eq!(sortable_time("1/12/2026 9:00"), None);
    }
}
