//! Words that carry grammar and little meaning.

use std::collections::HashSet;
use std::sync::LazyLock;

/// English and German ones, then the commonest of three letters in other languages. Negations are not among them.
const LISTED: &str = "the and are was were has have had its his her their they them this that these those there than \
    then for from with into onto when which who what while because but will would can could been being does did you \
    your also such both any very der die das den dem des ein eine einer eines einem einen und oder ist sind war wird \
    werden wurde hat haben kann können sich sie man mit von vom zum zur für auf aus bei als wie dass weil wenn auch \
    aber durch dann ihre ihr sein seine diese dieser sowie les une est que qui par dans los las del una por con uma \
    dos che per gli het een van dan yang bir";

pub fn is_function_word(word: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| LISTED.split(' ').collect());
    // Capitals keep "pH" and "bulb A" out; in scripts without case, one sign can be a whole word.
    let is_tiny =
        word.chars().count() <= 2 && word.chars().skip(1).all(char::is_lowercase) && word.contains(char::is_lowercase);
    is_tiny || KNOWN.contains(&*word.to_lowercase())
}
