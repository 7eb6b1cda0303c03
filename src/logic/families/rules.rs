//! What one variant rule forbids on its own.

use crate::logic::Technique;
use crate::logic::frame::{Effect, Findings, Flow, GO_ON, Position, Reason};
use crate::model::Constraint;
use crate::puzzle::Digits;

/// A candidate goes if the rule cannot be met with it, whatever its other cells take.
pub(crate) fn elimination(position: &Position<'_>, out: &mut Findings<'_>) -> Flow {
    let (layout, model) = (position.layout, &position.layout.model);
    if layout.is_classic {
        return GO_ON;
    }
    let nodes = |cell: usize, digits: Digits| digits.into_iter().map(move |digit| (cell, digit));
    let forbidden = (0..model.variable_count())
        .flat_map(|cell| nodes(cell, position.candidates[cell] - model.domains()[cell]));
    out.add(Technique::RuleElimination, Effect::remove(forbidden.clone()), |_| {
        Reason::new("The rules on single cells forbid some digits outright".into())
            .pattern(forbidden)
    })?;

    let held = |(&digit, &candidates): (&u8, &Digits)| candidates | Digits::only(digit);
    let mut domains: Vec<Digits> =
        position.digits.iter().zip(&position.candidates).map(held).collect();
    for (index, constraint) in model.constraints().iter().enumerate() {
        let cells = constraint.variables();
        if matches!(constraint, Constraint::AllDifferent(_)) || position.union(cells).is_empty() {
            continue;
        }
        let supported = model.supported(constraint, &mut domains);
        let lost = cells
            .iter()
            .zip(&supported)
            .flat_map(|(&cell, &kept)| nodes(cell, position.candidates[cell] - kept));
        out.add(Technique::RuleElimination, Effect::remove(lost), |names| {
            let (rule, named) = (model.origin(index), names.cells(cells.iter().copied()));
            let demand = match constraint {
                Constraint::LinearSum(sum) if sum.terms().all(|(_, weight)| weight == 1) => {
                    format!("make {named} total {}", sum.total())
                }
                _ => format!("fill {named}"),
            };
            let kept = cells.iter().zip(&supported).flat_map(|(&cell, &kept)| nodes(cell, kept));
            Reason::new(format!("Under the {rule} rule, only some of the candidates can {demand}"))
                .pattern(kept)
        })?;
        out.poll()?;
    }
    GO_ON
}
