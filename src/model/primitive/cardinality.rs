//! The primitive of counting circles and look-and-say cages.

/// Variables among which each value occurs an allowed number of times.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cardinality {
    variables: Vec<usize>,
    /// For each value from 1, the allowed counts.
    counts: Vec<Vec<usize>>,
}

impl Cardinality {
    pub(in crate::model) const MOST_VARIABLES: usize = 127;

    /// The `variables` must be distinct. `allows` takes a value and a count.
    pub(in crate::model) fn new(
        variables: Vec<usize>,
        greatest_value: u8,
        allows: impl Fn(u8, usize) -> bool,
    ) -> Cardinality {
        let counts = |value| (0..=variables.len()).filter(|&count| allows(value, count)).collect();
        Cardinality { counts: (1..=greatest_value).map(counts).collect(), variables }
    }

    /// The variables, each once. There are fewer than 128.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    /// How many of the variables may hold a value, in rising order.
    pub fn counts(&self, value: u8) -> &[usize] {
        self.counts.get(usize::from(value).wrapping_sub(1)).map_or(&[0], Vec::as_slice)
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        let holding = |value: u8| {
            self.variables.iter().filter(|&&variable| values[variable] == value).count()
        };
        let open = holding(0);
        self.counts.iter().zip(1..).all(|(counts, value)| {
            let least = holding(value);
            counts.iter().any(|count| (least..=least + open).contains(count))
        })
    }
}
