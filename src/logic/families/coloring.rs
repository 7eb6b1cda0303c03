//! Simple colouring: strong links split a digit's places into two colours, one all true and the
//! other all false.

use super::single_digit::{StrongLink, shared_house, strong_links};
use crate::logic::Technique::SimpleColoring;
use crate::logic::frame::{Board, Cells, Effect, Findings, Flow, GO_ON, Names, PEERS, Reason};

/// A colour with two cells in one house is false, and so is a place that sees both colours. The
/// smallest network comes first.
pub(crate) fn simple_coloring(board: &Board, out: &mut Findings<'_>) -> Flow {
    let mut networks = Vec::new();
    for digit in 1..=9 {
        let (links, mut colored) = (strong_links(board, digit), Cells::NONE);
        for link in &links {
            if !colored.contains(link.from) {
                let network = Network::around(link.from, digit, &links);
                colored |= network.cells();
                networks.push(network);
            }
        }
    }
    // A lone link only finds locked candidates.
    networks.retain(|network| network.links.len() > 1);
    networks.sort_by_key(|network| network.links.len());
    networks.iter().try_for_each(|network| network.report(board, out))
}

struct Network {
    digit: u8,
    colors: [Cells; 2],
    /// The link by which each cell but the first got its colour.
    links: Vec<StrongLink>,
}

impl Network {
    fn around(start: usize, digit: u8, links: &[StrongLink]) -> Network {
        let colors = [Cells::only(start), Cells::NONE];
        let mut network = Network { digit, colors, links: Vec::new() };
        let leaves =
            |link: &StrongLink, cells: Cells| cells.contains(link.from) && !cells.contains(link.to);
        while let Some(&link) = links.iter().find(|link| leaves(link, network.cells())) {
            let opposite = usize::from(network.colors[0].contains(link.from));
            network.colors[opposite] |= Cells::only(link.to);
            network.links.push(link);
        }
        network
    }

    fn cells(&self) -> Cells {
        self.colors[0] | self.colors[1]
    }

    fn report(&self, board: &Board, out: &mut Findings<'_>) -> Flow {
        let digit = self.digit;
        let seen = self
            .colors
            .map(|color| color.into_iter().fold(Cells::NONE, |seen, cell| seen | PEERS[cell]));
        for color in self.colors {
            let clash = color.into_iter().find_map(|one| {
                let other = (color & PEERS[one]).into_iter().next()?;
                Some((one, other, shared_house(one, other)?))
            });
            let Some((one, other, house)) = clash else { continue };
            out.add(SimpleColoring, Effect::remove(color.nodes(digit)), |names| {
                let sequel =
                    format!("but {} share {}", names.cells([one, other]), names.house(house));
                self.reason(names, &sequel).links([((one, digit), (other, digit), false)])
            })?;
        }
        let victims = (seen[0] & seen[1] & board.places(digit)) - self.cells();
        if victims.is_empty() {
            return GO_ON;
        }
        out.add(SimpleColoring, Effect::remove(victims.nodes(digit)), |names| {
            self.reason(names, "which rules out any cell that sees both groups")
        })
    }

    fn reason(&self, names: Names<'_>, sequel: &str) -> Reason {
        let digit = self.digit;
        let [one, other] = self.colors.map(|color| match color.len() {
            1 => names.cells(color),
            2 => format!("both {}", names.cells(color)),
            _ => format!("all of {}", names.cells(color)),
        });
        let because = format!(
            "Following the houses where {} has two places, it is either in {one} or else in {other}, {sequel}",
            names.digit(digit)
        );
        Reason::new(because)
            .houses(self.links.iter().map(|link| link.house))
            .links(self.links.iter().map(|link| ((link.from, digit), (link.to, digit), true)))
    }
}
