//! What is known of a value without playing a run.

use std::rc::Rc;

use elmsley_lang::program::Value;

/// A set of slots, or of piles. Numbers that are 128 apart share a bit, which only makes it larger.
pub(super) type Set = u128;

pub(super) fn only(number: usize) -> Set {
    1 << (number % Set::BITS as usize)
}

/// The items of a larger value are not told apart.
const LARGEST_VALUE: usize = 4096;

/// A value of any shape. Each flag is a doubt, so the default is a number or the like that the performer knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Vague {
    /// It may differ between runs that look the same.
    pub is_hidden: bool,
    /// It may hold faces that are no physical card.
    pub has_faces: bool,
    pub piles: Set,
    /// The slots in which its physical cards may lie.
    pub places: Set,
    /// Those cards may lie in different places in runs that look the same.
    pub is_lost: bool,
    /// They may have different faces, unless their slots say otherwise.
    pub is_unread: bool,
    /// The one certainty: it is a single physical card.
    pub is_one_card: bool,
}

impl Vague {
    pub fn hidden_if(is_hidden: bool) -> Vague {
        Vague { is_hidden, ..Vague::default() }
    }

    pub fn or(self, other: Vague) -> Vague {
        Vague {
            is_hidden: self.is_hidden || other.is_hidden,
            has_faces: self.has_faces || other.has_faces,
            piles: self.piles | other.piles,
            places: self.places | other.places,
            is_lost: self.is_lost || other.is_lost,
            is_unread: self.is_unread || other.is_unread,
            is_one_card: self.is_one_card && other.is_one_card,
        }
    }

    /// For a list of them all, or any item of one.
    pub fn among<'t>(thoughts: impl IntoIterator<Item = &'t Thought>) -> Vague {
        thoughts.into_iter().fold(Vague::default(), |all, thought| all.or(thought.vague()))
    }

    fn of(value: &Value) -> Vague {
        match value {
            Value::List(items) => items.iter().fold(Vague::default(), |all, item| all.or(Vague::of(item))),
            &Value::Pile(pile) => Vague { piles: only(pile as usize), ..Vague::default() },
            _ => Vague { has_faces: matches!(value, Value::Face(_)), ..Vague::default() },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Thought {
    /// The same in every run that is being thought about. It holds no physical card.
    Fixed(Value),
    /// With how many values it holds, however deeply.
    List(Rc<[Thought]>, usize),
    Vague(Vague),
}

impl From<Vague> for Thought {
    fn from(vague: Vague) -> Thought {
        Thought::Vague(vague)
    }
}

impl Thought {
    pub fn fixed(value: Value) -> Thought {
        if value.weight() > LARGEST_VALUE { Vague::of(&value).into() } else { Thought::Fixed(value) }
    }

    pub fn number(number: i64) -> Thought {
        Thought::Fixed(Value::Int(number))
    }

    pub fn list(items: Vec<Thought>) -> Thought {
        let bulk = items.iter().map(|item| 1 + item.bulk()).sum();
        let values = items.iter().map(|item| item.as_fixed().cloned()).collect::<Option<Vec<_>>>();
        match values.and_then(|values| Value::list(values).ok()) {
            _ if bulk > LARGEST_VALUE => Vague::among(&items).into(),
            Some(value) => Thought::Fixed(value),
            None => Thought::List(items.into(), bulk),
        }
    }

    pub fn bulk(&self) -> usize {
        match self {
            Thought::Fixed(value) => value.bulk(),
            Thought::List(_, bulk) => *bulk,
            Thought::Vague(_) => 0,
        }
    }

    pub fn as_fixed(&self) -> Option<&Value> {
        if let Thought::Fixed(value) = self { Some(value) } else { None }
    }

    pub fn as_number(&self) -> Option<i64> {
        if let Thought::Fixed(Value::Int(number)) = *self { Some(number) } else { None }
    }

    pub fn as_truth(&self) -> Option<bool> {
        if let Thought::Fixed(Value::Bool(truth)) = *self { Some(truth) } else { None }
    }

    /// If it is a list of a known length.
    pub fn items(&self) -> Option<Rc<[Thought]>> {
        match self {
            Thought::Fixed(Value::List(items)) => Some(items.iter().cloned().map(Thought::Fixed).collect()),
            Thought::List(items, _) => Some(items.clone()),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Thought::Fixed(value) => value.as_list().ok().map(<[Value]>::len),
            Thought::List(items, _) => Some(items.len()),
            Thought::Vague(_) => None,
        }
    }

    pub fn vague(&self) -> Vague {
        match self {
            Thought::Fixed(value) => Vague::of(value),
            Thought::List(items, _) => Vague::among(items.iter()),
            Thought::Vague(vague) => *vague,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.as_fixed().is_none() && self.vague().is_hidden
    }

    pub fn hidden_if(self, is_hidden: bool) -> Thought {
        if is_hidden { Vague { is_hidden, ..self.vague() }.into() } else { self }
    }

    /// For one or the other, where the performer knows which.
    pub fn or(&self, other: &Thought) -> Thought {
        if self == other {
            return self.clone();
        }
        match (self.items(), other.items()) {
            (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
                Thought::list(ours.iter().zip(&*theirs).map(|(ours, theirs)| ours.or(theirs)).collect())
            }
            _ => self.vague().or(other.vague()).into(),
        }
    }

    pub fn change(&mut self, change: &mut impl FnMut(&mut Vague)) {
        match self {
            Thought::Fixed(_) => {}
            Thought::List(items, _) => Rc::make_mut(items).iter_mut().for_each(|item| item.change(change)),
            Thought::Vague(vague) => change(vague),
        }
    }
}
