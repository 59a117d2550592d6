//! Settles one tile's or object's role, from its own signs and its layer's.

use super::conventions::{Meaning, Trust};
use super::signs::{Carrier, Sign, Signs};
use super::survey::Plan;
use crate::level::{Role, Rule};

pub(super) struct Verdict {
    pub sign: Sign,
    pub hurts: bool,
}

impl From<Sign> for Verdict {
    fn from(sign: Sign) -> Self {
        Self { sign, hurts: false }
    }
}

/// What the verdict needs to know about the thing, besides its signs.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub is_tile: bool,
    /// Its tile has collision shapes.
    pub shaped: bool,
    pub is_line: bool,
    /// The layer's role applies to it: it is not a label, a path or a class of the game's own.
    pub plain: bool,
}

pub(super) fn ignored(reason: impl Into<String>) -> Verdict {
    Sign::new(Meaning::Nothing, Rule::Unrecognised, reason.into()).into()
}

pub(super) fn decide(plan: &Plan<'_>, signs: &Signs, traits: Traits) -> Verdict {
    let default = plan.default.as_ref().filter(|_| traits.plain);
    let Some(own) = signs.best.as_ref().filter(|own| counts(plan, own, traits)) else {
        return unmarked(plan, default, traits);
    };
    if own.rule == Rule::Mapping {
        return own.clone().into();
    }
    let layer = plan.default.as_ref();
    let solid_layer = layer.filter(|layer| layer.is_solid());
    let said_solid = signs.collides.as_ref().is_some_and(|(collides, _)| *collides);
    match (layer, own.role()) {
        // The user's word on a layer is final, but for a solid one's ladders, one-ways and the like.
        (Some(layer), role)
            if layer.rule == Rule::Mapping
                && (!layer.is_solid() || role.is_none() || own.is_solid()) =>
        {
            layer.of_layer().into()
        }
        (_, Some(Role::Hazard)) if traits.is_tile && own.carrier == Carrier::Mark => {
            let zone = solid_layer.is_some_and(|it| it.rule == Rule::Vocabulary)
                && own.rule == Rule::Vocabulary;
            let hurts = !zone && !plan.layer.int_grid && (said_solid || solid_layer.is_some());
            let meaning = if hurts { Meaning::Is(Role::Solid) } else { own.meaning };
            let reason = if hurts {
                format!("{}, so it also hurts", own.reason)
            } else {
                own.reason.clone()
            };
            let rule = if hurts { Rule::Convention } else { own.rule };
            Verdict { sign: Sign { meaning, rule, reason, ..own.clone() }, hurts }
        }
        // A layer that is solid by a property is solid throughout.
        (Some(layer), Some(Role::OneWay | Role::Ladder))
            if layer.is_solid()
                && layer.rule == Rule::Convention
                && layer.carrier == Carrier::Mark
                && traits.is_tile
                && own.rule == Rule::Convention =>
        {
            layer.of_layer().into()
        }
        // The same block may be painted on the one-way layer, or on the hazard layer.
        (Some(layer), Some(Role::Solid))
            if own.rule == Rule::Convention
                && !layer.is_solid()
                && layer.trust == Trust::Sure
                && layer.role() != Some(Role::Spawn)
                && own.meaning != Meaning::Mover =>
        {
            layer.of_layer().into()
        }
        _ if own.meaning == Meaning::Platform
            && (traits.is_line || solid_layer.is_some_and(|it| it.trust == Trust::Sure)) =>
        {
            Sign { meaning: Meaning::Is(Role::OneWay), ..own.clone() }.into()
        }
        _ => own.clone().into(),
    }
}

/// Whether a thing's own sign stands, given its layer.
fn counts(plan: &Plan<'_>, own: &Sign, traits: Traits) -> bool {
    let layer_mapped = plan.sign.as_ref().is_some_and(|sign| sign.rule == Rule::Mapping);
    match own.rule {
        Rule::Mapping => true,
        _ if plan.is_shut() => own.rule == Rule::Vocabulary && !layer_mapped && !traits.is_tile,
        // A solid IntGrid value speaks through its layer, so that tags can overrule it.
        _ if own.carrier == Carrier::Value && own.is_solid() => {
            own.rule == Rule::Vocabulary || plan.default.is_some()
        }
        Rule::Vocabulary => true,
        _ if own.carrier == Carrier::Name
            && plan.default.as_ref().is_some_and(|it| it.trust == Trust::Sure) =>
        {
            !own.is_solid()
        }
        _ if own.trust < Trust::Sure || own.carrier != Carrier::Mark => {
            !plan.is_art() && (plan.overruled.is_none() || !own.is_solid())
        }
        _ => true,
    }
}

fn unmarked(plan: &Plan<'_>, default: Option<&Sign>, traits: Traits) -> Verdict {
    if let Some(default) = default {
        return default.of_layer().into();
    }
    if traits.shaped && traits.plain && plan.shapes_count && !plan.is_shut() {
        return Sign::new(
            Meaning::Is(Role::Solid),
            Rule::Convention,
            "collision shapes in the tileset".to_owned(),
        )
        .into();
    }
    match (&plan.sign, plan.overruled) {
        (Some(sign), Some(why)) => {
            ignored(format!("despite the layer's {}, as {why}", sign.reason))
        }
        (Some(sign), None) if sign.role().is_none() => sign.of_layer().into(),
        _ if plan.scrolls() => ignored("the layer has parallax"),
        _ => ignored("no sign of a role"),
    }
}
