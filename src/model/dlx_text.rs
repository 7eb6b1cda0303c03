//! The exact-cover problem as the text that Knuth's DLX programs read.

use std::collections::HashSet;

use super::ExactCover;

/// The longest name that Knuth's programs take.
const NAME_LIMIT: usize = 8;

const LEGEND: &str = "\
| A Sudoku. Its solutions and this problem's covers correspond one to one.
| The option \"r1c2 row1=5 ...\" puts a 5 in row 1, column 2.
| Options that name no cell follow from those that do.
";

impl ExactCover {
    /// The problem in Knuth's DLX form: a line of items, and then a line for each option. Names
    /// are shortened to the eight characters that his programs take.
    ///
    /// ```
    /// use nonant::{ExactCover, Model, Rules};
    ///
    /// let model = Model::new(&Rules::CLASSIC);
    /// let text = ExactCover::new(&model, model.domains()).to_dlx();
    /// assert!(text.ends_with("\nr9c9 row9=9 col9=9 box9=9\n"));
    /// ```
    pub fn to_dlx(&self) -> String {
        let names = self.short_names();
        let mut text = LEGEND.to_owned() + &names[self.primary_items()].join(" ");
        if !self.secondary_items().is_empty() {
            text += &format!(" | {}", names[self.secondary_items()].join(" "));
        }
        text.push('\n');
        for option in 0..self.option_count() {
            let items: Vec<&str> =
                self.items_of(option).iter().map(|&item| &*names[item]).collect();
            text += &(items.join(" ") + "\n");
        }
        text
    }

    /// Cuts each name's first word to three letters. Where that is still too long, or is taken,
    /// the item goes by its number, after a `#` that no other name has.
    fn short_names(&self) -> Vec<String> {
        let mut taken = HashSet::new();
        let shorten = |item| {
            let name = self.item_name(item);
            let word = name.bytes().take_while(u8::is_ascii_alphabetic).count();
            let short = format!("{}{}", &name[..word.min(3)], &name[word..]);
            let fits = short.len() <= NAME_LIMIT && taken.insert(short.clone());
            if fits { short } else { format!("#{item}") }
        };
        (0..self.item_count()).map(shorten).collect()
    }
}
