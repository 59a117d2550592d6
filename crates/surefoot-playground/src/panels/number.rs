//! A field for a number, which takes it as people type it or says why not.

use std::ops::RangeInclusive;

use eframe::egui::{Context, DragValue, Id, Response, Ui};

pub struct Number<'a> {
    pub range: RangeInclusive<f64>,
    /// What a point of dragging adds.
    pub pace: f64,
    /// Such as `px/s`, or empty.
    pub unit: &'a str,
    pub is_whole: bool,
}

/// To three decimals, or four digits if that is more.
pub fn brief(number: f64) -> String {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(3.0, 12.0) as usize;
    let text = format!("{:.decimals$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Why the text of a field was refused, if one has been since the last call.
pub fn take_complaint(context: &Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp(Id::unique("number refused")))
}

impl Number<'_> {
    pub fn show(&self, ui: &mut Ui, value: &mut f64) -> Response {
        let (shown, context) = (brief(*value), ui.ctx().clone());
        let parse = move |text: &str| {
            // What is shown is rounded, so leaving it as it is must change nothing.
            let read = (text.trim() != shown).then(|| self.parse(text.trim()))?;
            let complain =
                |why| context.data_mut(|it| _ = it.insert_temp(Id::unique("number refused"), why));
            read.map_err(complain).ok()
        };
        let field = DragValue::new(value).speed(self.pace).range(self.range.clone());
        let field = field.clamp_existing_to_range(false).update_while_editing(false);
        let field = if self.is_whole { field.max_decimals(0) } else { field };
        let suffix = format!(" {}", self.unit).trim_end().to_owned();
        ui.add(field.custom_formatter(|value, _| brief(value)).custom_parser(parse).suffix(suffix))
    }

    fn parse(&self, typed: &str) -> Result<f64, String> {
        let lower = typed.to_lowercase().replace('−', "-");
        let digits = lower.strip_suffix(self.unit).unwrap_or(&lower).trim_end();
        if let Some((whole, rest)) = digits.split_once(',')
            && rest.len() == 3
            && whole.parse::<i64>().is_ok_and(|it| it != 0)
        {
            return Err(format!(
                "{typed:?} may mean {whole}{rest} or {whole}.{rest}; type one of those"
            ));
        }
        let in_unit =
            if self.unit.is_empty() { String::new() } else { format!(" in {}", self.unit) };
        let number = digits.replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite());
        let (low, high) = self.range.clone().into_inner();
        match number {
            None => Err(format!("{typed:?} is not a number{in_unit}, so the value is as it was")),
            Some(it) if self.is_whole && it.fract() != 0.0 => {
                Err(format!("{typed:?} is not a whole number, so the value is as it was"))
            }
            Some(it) if !self.range.contains(&it) => {
                Err(format!("{typed:?} is not from {low} to {high}, so the value is as it was"))
            }
            Some(it) => Ok(it),
        }
    }
}
