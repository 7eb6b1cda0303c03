//! An expression over the variables of one group, and the requirements that it comes to.

use super::expression::{Expression, Node, Operator};
use super::remainder;
use crate::puzzle::requirement::{Expanded, Expander, Requirement, Variable};
use crate::puzzle::{Place, ensure};

/// An expression over the variables of one group, with its constant parts worked out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Number(i64),
    Variable(Variable),
    Apply(Operator, Vec<Term>),
    /// The operands of a long sum or the like that an automaton has not reached, by their index.
    Unread(usize),
}

impl Expression {
    pub(in crate::puzzle::defined) fn require(
        &self,
        expander: &mut Expander<'_>,
        group: &[Place],
    ) -> Expanded {
        let term = bind(&self.root, expander, group, 0)?;
        ensure(term.magnitude().is_some(), "its numbers may grow too great")?;
        term.simplified().require(expander)
    }
}

fn bind(node: &Node, expander: &mut Expander<'_>, group: &[Place], x: usize) -> Expanded<Term> {
    expander.spend(1)?;
    Ok(match node {
        Node::Number(number) => Term::Number(*number),
        Node::Cell(letter) => {
            let needed = letter.position.unwrap_or(x) + 1;
            let found = group.len();
            ensure(needed <= found, format_args!("its letters need {needed} cells, not {found}"))?;
            Term::Variable(expander.variable(letter.place(group, x))?)
        }
        Node::Apply(operator, operands) => {
            let bound = operands.iter().map(|operand| bind(operand, expander, group, x));
            Term::Apply(*operator, bound.collect::<Expanded<_>>()?)
        }
        Node::OverCells(operator, operand) => {
            let bound = (0..group.len()).map(|x| bind(operand, expander, group, x));
            Term::Apply(*operator, bound.collect::<Expanded<_>>()?)
        }
    })
}

impl Term {
    /// A bound, of 1 or more, on the size of the term and of any part of it, if 64 bits hold one.
    fn magnitude(&self) -> Option<i64> {
        let bound = match self {
            Term::Number(number) => *number,
            Term::Unread(_) => return None,
            Term::Variable(variable) => variable.digits.highest().into(),
            Term::Apply(operator, operands) => {
                let bounds: Vec<i64> =
                    operands.iter().map(Term::magnitude).collect::<Option<_>>()?;
                let mut bounds = bounds.into_iter();
                match operator {
                    Operator::Add => bounds.try_fold(0, i64::checked_add)?,
                    Operator::Multiply => bounds.try_fold(1, i64::checked_mul)?,
                    Operator::Equal | Operator::Unequal => 1,
                    Operator::Less | Operator::LessOrEqual => 1,
                    _ => bounds.max()?,
                }
            }
        };
        Some(bound.max(1))
    }

    /// The term with all that is constant worked out.
    fn simplified(self) -> Term {
        match self {
            Term::Apply(operator, operands) => {
                applied(operator, operands.into_iter().map(Term::simplified).collect())
            }
            _ => self,
        }
    }

    /// Adds the term times `factor` to a weighted sum, if it is linear.
    fn add_to(&self, factor: i64, terms: &mut Vec<(Variable, i64)>, total: &mut i64) -> Option<()> {
        match self {
            Term::Number(number) => *total = total.checked_sub(factor.checked_mul(*number)?)?,
            Term::Variable(variable) => terms.push((*variable, factor)),
            Term::Unread(_) => return None,
            Term::Apply(operator, operands) => match (operator, &operands[..]) {
                (Operator::Add, _) => {
                    operands.iter().try_for_each(|it| it.add_to(factor, terms, total))?;
                }
                (Operator::Negate, [term]) => term.add_to(-factor, terms, total)?,
                (Operator::Multiply, [term, Term::Number(times)]) => {
                    term.add_to(factor.checked_mul(*times)?, terms, total)?;
                }
                _ => return None,
            },
        }
        Some(())
    }

    fn require(self, expander: &mut Expander<'_>) -> Expanded {
        match self {
            Term::Apply(Operator::And, parts) => {
                let parts = parts.into_iter().map(|part| part.require(expander));
                return parts.collect::<Expanded<Vec<_>>>().map(Requirement::all);
            }
            Term::Apply(Operator::Equal, ref sides) => {
                let mut terms = Vec::new();
                let mut total = 0;
                let is_linear = sides[0].add_to(1, &mut terms, &mut total).is_some()
                    && sides[1].add_to(-1, &mut terms, &mut total).is_some();
                if is_linear && let Ok(sum) = expander.linear(terms, total) {
                    return Ok(sum);
                }
            }
            _ => {}
        }
        remainder::automaton(expander, self)
    }
}

/// An operator on simplified operands. One that takes any number keeps a single constant, last.
pub(super) fn applied(operator: Operator, operands: Vec<Term>) -> Term {
    use Operator::*;
    let number = |term: &Term| if let Term::Number(number) = *term { Some(number) } else { None };
    if let Some(numbers) = operands.iter().map(number).collect::<Option<Vec<i64>>>() {
        return Term::Number(operator.apply(&numbers));
    } else if !operator.is_variadic() {
        return Term::Apply(operator, operands);
    }
    let mut open = Vec::new();
    for operand in operands {
        match operand {
            Term::Apply(inner, parts) if inner == operator => open.extend(parts),
            _ => open.push(operand),
        }
    }
    let numbers: Vec<i64> = open.iter().filter_map(number).collect();
    open.retain(|term| number(term).is_none());
    match (operator, operator.apply(&numbers)) {
        _ if numbers.is_empty() => {}
        (Multiply | And, decided @ 0) | (Or, decided @ 1) => return Term::Number(decided),
        (Add | Or, 0) | (Multiply | And, 1) => {}
        (_, constant) => open.push(Term::Number(constant)),
    }
    if open.len() == 1 { open.remove(0) } else { Term::Apply(operator, open) }
}
