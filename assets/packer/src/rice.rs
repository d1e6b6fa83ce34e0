//! Small signed numbers in few bits: the high part in unary, and then the low bits as they are.

/// Keeps a number's code within the 25 bits that one unaligned word is sure to hold.
const MOST_UNARY: u32 = 16;

/// How many low bits make the shortest codes for these.
pub fn best_low_bits(numbers: &[i8]) -> u8 {
    let highs = |low_bits: u8| numbers.iter().map(move |&number| fold(number) >> low_bits);
    let possible = (0..=4).filter(|&low_bits| highs(low_bits).all(|high| high <= MOST_UNARY));
    let length = |&low_bits: &u8| highs(low_bits).map(|it| it + u32::from(low_bits)).sum::<u32>();
    possible.min_by_key(length).expect("four will always do")
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
fn fold(number: i8) -> u32 {
    ((number << 1 ^ number >> 7) as u8).into()
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    bits: usize,
}

impl Writer {
    pub fn push(&mut self, number: i8, low_bits: u8) {
        let (high, low) = (fold(number) >> low_bits, fold(number) % (1 << low_bits));
        self.bytes.resize(self.bits / 8 + 4, 0);
        let word = self.bytes.last_chunk_mut().expect("there are four");
        let code = (low << 1 | 1) << high;
        *word = (u32::from_le_bytes(*word) | code << (self.bits % 8)).to_le_bytes();
        self.bits += high as usize + 1 + usize::from(low_bits);
    }
}

/// Fills `numbers` from bit `at` on, and gives the bit after them.
pub fn read(bytes: &[u8], at: usize, low_bits: u8, numbers: &mut [i32]) -> usize {
    // An old processor is slow to shift by a variable.
    let readers = [fill::<0>, fill::<1>, fill::<2>, fill::<3>, fill::<4>];
    readers[usize::from(low_bits)](bytes, at, numbers)
}

fn fill<const LOW_BITS: u32>(bytes: &[u8], mut at: usize, numbers: &mut [i32]) -> usize {
    for number in numbers {
        let word = bytes[at / 8..at / 8 + 4].try_into().expect("there are four");
        let word = u32::from_le_bytes(word) >> (at % 8) | 1 << 31;
        let high = word.trailing_zeros();
        let folded = high << LOW_BITS | word >> 1 >> high & ((1 << LOW_BITS) - 1);
        at += (high + 1 + LOW_BITS) as usize;
        *number = (folded >> 1) as i32 ^ -((folded % 2) as i32);
    }
    at
}
