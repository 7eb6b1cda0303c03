//! From an expression to requirements. An automaton reads the cells in turn, and its state is what
//! is left of the expression once the digits so far are put in.

use super::expression::{Expression, Node, Operator};
use crate::puzzle::requirement::{Expanded, Expander, Requirement, Variable};
use crate::puzzle::{Place, ensure};

/// An expression over the variables of one group, with its constant parts worked out.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Term {
    Number(i64),
    Variable(Variable),
    Apply(Operator, Vec<Term>),
}

impl Expression {
    pub(in crate::puzzle::defined) fn require(
        &self,
        expander: &mut Expander<'_>,
        group: &[Place],
    ) -> Expanded {
        let term = bind(&self.root, expander, group, 0)?;
        ensure(term.magnitude().is_some(), "its numbers may grow too great")?;
        term.substitute(None).require(expander)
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

    /// The term with a variable's number put in, and all that is then constant worked out.
    fn substitute(&self, known: Option<(Variable, u32)>) -> Term {
        match (self, known) {
            (Term::Variable(own), Some((variable, number))) if *own == variable => {
                Term::Number(number.into())
            }
            (Term::Apply(operator, operands), _) => {
                simplified(*operator, operands.iter().map(|it| it.substitute(known)).collect())
            }
            _ => self.clone(),
        }
    }

    /// Appends each variable where it appears, and returns the number of nodes.
    fn list_variables(&self, variables: &mut Vec<Variable>) -> usize {
        match self {
            Term::Number(_) => 1,
            Term::Variable(variable) => {
                variables.push(*variable);
                1
            }
            Term::Apply(_, operands) => {
                1 + operands.iter().map(|it| it.list_variables(variables)).sum::<usize>()
            }
        }
    }

    /// Adds the term times `factor` to a weighted sum, if it is linear.
    fn add_to(&self, factor: i64, terms: &mut Vec<(Variable, i64)>, total: &mut i64) -> Option<()> {
        match self {
            Term::Number(number) => *total = total.checked_sub(factor.checked_mul(*number)?)?,
            Term::Variable(variable) => terms.push((*variable, factor)),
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
        let mut variables = Vec::new();
        let nodes = self.list_variables(&mut variables);
        let variables = Expander::each_once(&variables);
        let step = |left: &Term, position: usize, number| {
            Some(left.substitute(Some((variables[position], number))))
                .filter(|left| *left != Term::Number(0))
        };
        let is_true = |left: &Term| *left == Term::Number(1);
        expander.unroll(&variables, vec![self], 1 + nodes / 4, step, is_true)
    }
}

/// An operator on simplified operands. One that takes any number keeps a single constant, last.
fn simplified(operator: Operator, operands: Vec<Term>) -> Term {
    use Operator::*;
    let is_variadic = matches!(operator, Add | Multiply | Min | Max | And | Or);
    let number = |term: &Term| if let Term::Number(number) = *term { Some(number) } else { None };
    if let Some(numbers) = operands.iter().map(number).collect::<Option<Vec<i64>>>() {
        return Term::Number(operator.apply(&numbers));
    } else if !is_variadic {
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
