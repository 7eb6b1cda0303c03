//! Many short lists in one allocation.

use std::ops::Index;

pub struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<u32>,
}

impl<T> Lists<T> {
    pub fn new() -> Lists<T> {
        Lists { items: Vec::new(), bounds: vec![0] }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }
}

impl<T, List: IntoIterator<Item = T>> FromIterator<List> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = List>>(all: I) -> Lists<T> {
        let mut lists = Lists::new();
        all.into_iter().for_each(|list| lists.push(list));
        lists
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}
