//! Decimal numbers as people write them.

use super::{UNIT, in_range};

pub(crate) const POWERS: [i64; 7] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000];

/// The decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decimal {
    /// `1,234.5`
    Dot,
    /// `1.234,5`
    Comma,
}

impl Decimal {
    pub(crate) fn mark(self) -> char {
        match self {
            Self::Dot => '.',
            Self::Comma => ',',
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Dot => Self::Comma,
            Self::Comma => Self::Dot,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parsed {
    pub(crate) value: i64,
    /// There were digits past the sixth decimal.
    pub(crate) rounded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    Malformed,
    TooLarge,
    /// Minutes or seconds of 60 or more.
    Sixty,
    /// A duration that is a bare number, when no unit is set.
    NoUnit,
}

/// Splits off a sign, the typographer's minus included.
pub(super) fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(super) fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn parse(text: &str, decimal: Decimal) -> Result<Parsed, Unreadable> {
    parse_times(text, decimal, 1, 0)
}

/// The score in `18 / 20`, as online forms write it. Without the spaces it must be out of ten or more, so that `1/2`
/// is not taken for 1.
pub(crate) fn without_maximum(text: &str) -> &str {
    let value =
        |text: &str| parse(text, Decimal::Dot).or_else(|_| parse(text, Decimal::Comma)).ok().map(|parsed| parsed.value);
    let Some((score, maximum)) = text.split_once('/') else { return text };
    match (score.strip_suffix(' ').zip(maximum.strip_prefix(' ')), value(score).zip(value(maximum))) {
        (Some((score, maximum)), _) if value(maximum).is_some() => score,
        (None, Some((given, most))) if most >= 10 * UNIT && given <= most => score,
        _ => text,
    }
}

/// The number times `factor` times ten to the `power`, rounded once.
pub(super) fn parse_times(text: &str, decimal: Decimal, factor: i128, power: i64) -> Result<Parsed, Unreadable> {
    let (negative, text) = sign(text);
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().map_err(|_| Unreadable::Malformed)?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once(decimal.mark()).unwrap_or((mantissa, ""));
    if (whole.is_empty() && fraction.is_empty())
        || !all_digits(fraction)
        || !(all_digits(whole) || grouped(whole, decimal))
    {
        return Err(Unreadable::Malformed);
    }
    let (mut digits, mut lost) = (0i128, false);
    let mut power = power + i64::from(exponent) + 6 - fraction.len() as i64;
    for digit in whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit) {
        if digits < 10i128.pow(30) {
            digits = digits * 10 + i128::from(digit - b'0');
        } else {
            power += 1;
            lost |= digit != b'0';
        }
    }
    digits *= factor;
    let scale = u32::try_from(power.abs()).ok().and_then(|power| 10i128.checked_pow(power));
    let (size, rounded) = match scale {
        _ if digits == 0 => (0, false),
        Some(scale) if power >= 0 => (digits.checked_mul(scale).ok_or(Unreadable::TooLarge)?, lost),
        Some(scale) => (divide(digits, scale), lost || digits % scale != 0),
        None if power > 0 => return Err(Unreadable::TooLarge),
        None => (0, true),
    };
    let value = in_range(if negative { -size } else { size }).ok_or(Unreadable::TooLarge)?;
    Ok(Parsed { value, rounded })
}

/// Whether these are digits in threes, with one kind of thousands separator between.
fn grouped(whole: &str, decimal: Decimal) -> bool {
    let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else { return false };
    let mut groups = whole.split(separator);
    (separator == decimal.other().mark() || matches!(separator, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’'))
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && all_digits(group))
}

/// What a value alone says about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    Nothing,
    Proves(Decimal),
    /// Like `1.234`: this mark is the decimal one, or it separates thousands.
    Suggests(Decimal),
}

pub(crate) fn evidence(text: &str) -> Evidence {
    let Some(last) = text.rfind(['.', ',']) else { return Evidence::Nothing };
    let mark = if text.as_bytes()[last] == b'.' { Decimal::Dot } else { Decimal::Comma };
    match (parse(text, mark).is_ok(), parse(text, mark.other()).is_ok()) {
        (true, true) => Evidence::Suggests(mark),
        (true, false) => Evidence::Proves(mark),
        (false, true) => Evidence::Proves(mark.other()),
        (false, false) => Evidence::Nothing,
    }
}

/// What [`parse_short`] gives for anything but a short number.
pub(crate) const NOT_SHORT: i64 = i64::MAX;

/// A cell's first eight bytes, low end first, as digits that end at the top.
#[inline(always)]
pub(crate) fn align(word: u64, length: usize) -> u64 {
    let digits = (word ^ 0x3030_3030_3030_3030) << (length.wrapping_mul(8).wrapping_neg() & 63);
    if length.wrapping_sub(1) < 8 { digits } else { u64::MAX }
}

const LOW: u64 = 0xffff_ffff;

/// A one in each byte of an [`align`]ed cell that is not a digit.
#[inline(always)]
pub(crate) fn non_digits(digits: u64) -> u64 {
    (digits.wrapping_add(0x7676_7676_7676_7676) | digits) >> 7 & 0x0101_0101_0101_0101
}

/// The number that eight [`align`]ed digits make. Like the next, it has no branch, so a loop of it is vectorised.
#[inline(always)]
pub(crate) fn join_digits(digits: u64) -> u64 {
    let pairs = ((digits << 3).wrapping_add(digits << 1).wrapping_add(digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let four = |pairs: u64| (pairs & 0xff) * 100 + (pairs >> 16 & 0xff);
    ((four(pairs) & LOW) * 10_000 + four(pairs >> 32)) & LOW
}

/// The value of at most four [`align`]ed digits.
#[inline(always)]
pub(crate) fn of_four_digits(digits: u64) -> i64 {
    let pairs = ((digits >> 32) * 10 + (digits >> 40)) & 0x00ff_00ff;
    ((pairs & 0xff) * (100 * UNIT as u64) + (pairs >> 16) * UNIT as u64) as i64
}

/// Reads up to eight [`align`]ed digits with at most one `mark`.
#[inline(always)]
pub(crate) fn parse_short(digits: u64, mark: u8) -> i64 {
    let others = non_digits(digits);
    let (at_mark, before_mark) = ((others << 8).wrapping_sub(others), others - u64::from(others != 0));
    // A mark in the last place has no decimals, and one in the first has too many.
    let wrong = others & (others.wrapping_sub(1) | 0x0100_0000_0000_0001)
        | (digits ^ u64::from_le_bytes([mark ^ b'0'; 8])) & at_mark;
    let whole = join_digits((digits & before_mark) << 8 | digits & !(before_mark | at_mark));
    // A mark at byte n leaves 7 - n decimals, and so n - 1 zeros to add: the bits of that pick the factors.
    let factor = |bytes: u64, factor: u64| if others & bytes != 0 { factor } else { 1 };
    let scale = ((factor(0x0001_0001_0001_0000, 10) * factor(0x0000_0001_0100_0000, 100)) & LOW)
        * factor(0x0001_0100_0000_0000, 10_000);
    let scale = if others == 0 { UNIT as u64 } else { scale };
    if wrong == 0 { (whole * (scale & LOW)) as i64 } else { NOT_SHORT }
}

/// Rounds half away from zero. The divisor is not zero.
pub(crate) fn divide(dividend: i128, divisor: i128) -> i128 {
    let size = (dividend.abs() + divisor.abs() / 2) / divisor.abs();
    if (dividend < 0) == (divisor < 0) { size } else { -size }
}

pub(crate) fn round(value: i64, decimals: u8) -> i64 {
    let step = POWERS[6 - usize::from(decimals.min(6))];
    divide(value.into(), step.into()) as i64 * step
}

/// How many decimals print all of these values exactly.
pub(crate) fn decimals_needed(values: impl IntoIterator<Item = i64>) -> u8 {
    let mut decimals = 0;
    for fraction in values.into_iter().map(|value| value % UNIT).filter(|&fraction| fraction != 0) {
        while fraction % POWERS[6 - decimals] != 0 {
            decimals += 1;
        }
    }
    decimals as u8
}

#[inline]
pub(crate) fn print(out: &mut String, value: i64, decimals: u8, mark: char) {
    if value < 0 {
        out.push('-');
    }
    out.push_str(itoa::Buffer::new().format(value.unsigned_abs() / UNIT as u64));
    print_fraction(out, value, decimals, mark);
}

#[inline]
pub(super) fn print_fraction(out: &mut String, value: i64, decimals: u8, mark: char) {
    if decimals > 0 {
        out.push(mark);
        let mut digits = itoa::Buffer::new();
        out.push_str(&digits.format((value % UNIT).abs() + UNIT)[1..=usize::from(decimals.min(6))]);
    }
}

/// A whole number that is not negative, as a count.
pub(crate) fn whole(value: i64) -> Option<u64> {
    (value >= 0 && value % UNIT == 0).then_some((value / UNIT) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(4000))]
        #[test]
        fn four_digits_are_read_as_any_number_is(text in "[0-9]{1,4}", mut bytes in any::<[u8; 8]>()) {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            let value = of_four_digits(align(u64::from_le_bytes(bytes), text.len()));
            prop_assert_eq!(value, text.parse::<i64>().unwrap() * UNIT);
        }

        #[test]
        fn the_short_path_agrees_with_the_long_one(text in "[0-9.]{1,8}|[0-9.,:/ é-]{1,4}", after in any::<[u8; 8]>()) {
            let mut bytes = after;
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            let long = parse(&text, Decimal::Dot).ok();
            match parse_short(align(u64::from_le_bytes(bytes), text.len()), b'.') {
                NOT_SHORT => prop_assert!(!all_digits(&text) && (long.is_none() || text.starts_with('.') || !text.ends_with(char::is_numeric) || text.contains('-'))),
                value => prop_assert_eq!(long, Some(Parsed { value, rounded: false })),
            }
        }
    }
}
