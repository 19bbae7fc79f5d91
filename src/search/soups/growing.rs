//! Separates a soup that has not settled into its ash and the parts that are growing.
//!
//! The ash is each cluster that repeats by itself and then stays untouched for a long time. The rest
//! is cut into groups that are far apart, and each group is run by itself.

use super::growth_code::{GrowthCode, PATHOLOGICAL, growth_code};
use super::haul::code_of;
use crate::analysis::{Fate, PlacedObject, Search, Stabiliser};
use crate::model::components::clusters;
use crate::model::{Engine, Options, Result};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::Progress;

/// A colony with more cells is not separated at all. Only a wide rule gets so far in one step.
const MAX_SEPARATED_CELLS: u128 = 1_000_000;
/// A cluster with more cells for each cell of the rule's reach, or with a longer period, is not taken
/// for ash. It is run with its group instead.
const MAX_ASH_CELLS: usize = 400;
const MAX_PERIOD: usize = 60;
/// How often the ash is checked, and the generations between checks. The spacing is a prime, so that
/// the checks see every phase of an eater or a block that is hit again and again.
const LOOKS: u64 = 170;
const BETWEEN_LOOKS: u64 = 7;
/// The looks end early if the colony has more cells.
const MAX_WATCHED_CELLS: u128 = 200_000;
/// The cells of a group are joined by steps of up to this many times the rule's reach.
const GROUP_REACH: i64 = 40;
/// If a group is this many times as large as the soup, the growth of the soup is measured instead.
const MAX_GROWTH_FACTOR: u128 = 10;

pub(super) struct Remains {
    /// The generation at which the ash was found.
    pub age: u64,
    pub ash: Vec<PlacedObject>,
    /// The codes of everything else.
    pub others: Vec<String>,
}

/// What is in `soup` at the age at which `stabiliser` has just given it up.
pub(super) fn remains(
    soup: &Pattern,
    stabiliser: &mut Stabiliser,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Remains> {
    let (age, colony) = stabiliser.present();
    let progress: &dyn Progress = &|_| progress.report(age);
    // It is a new one, so that the objects of earlier soups cannot change what counts as ash.
    let search = Search { generations: None, options: options.clone() };
    let mut separator = Stabiliser::new(soup, &search)?;
    let options = &Options { engine: Engine::Tiles, ..options.clone() };
    if colony.population() > MAX_SEPARATED_CELLS {
        let code = match growth_code(soup, options, progress)? {
            GrowthCode::Linear(code) | GrowthCode::Irregular(code) => code,
            GrowthCode::Level => PATHOLOGICAL.into(),
        };
        return Ok(Remains { age, ash: Vec::new(), others: vec![code] });
    }
    let mut ash = repeating_clusters(&mut separator, &colony, soup.rule.reach(), progress)?;
    // The ash counts its time from now, and a stabiliser stops at an even generation.
    let present = Pattern { colony: colony.clone(), generation: 0, ..soup.clone() };
    let mut universe = Universe::with_options(&present, options)?;
    for _ in 0..LOOKS {
        if ash.is_empty() || universe.population() > MAX_WATCHED_CELLS {
            break;
        }
        progress.check(0)?;
        universe.run(BETWEEN_LOOKS, progress)?;
        let later = universe.colony();
        ash.retain(|object| object.is_intact(&later, universe.generation() as i64));
    }
    let ash = separator.split_neighbours(ash.clone(), progress)?.unwrap_or(ash);
    let rest = colony.difference(&ash.iter().flat_map(|object| object.cells_at(0)).collect());
    let others = codes_of_groups(soup, &rest, stabiliser, options, progress)?;
    Ok(Remains { age, ash, others })
}

fn repeating_clusters(
    separator: &mut Stabiliser,
    colony: &Colony,
    reach: u16,
    progress: &dyn Progress,
) -> Result<Vec<PlacedObject>> {
    let mut objects = Vec::new();
    for cluster in clusters(colony.cells().collect(), 2 * i64::from(reach), progress)? {
        if cluster.len() <= MAX_ASH_CELLS * usize::from(reach) {
            let found = separator.objects_of(&cluster, colony, MAX_PERIOD, progress)?;
            objects.extend(found.into_iter().flatten());
        }
    }
    Ok(objects)
}

fn codes_of_groups(
    soup: &Pattern,
    rest: &Colony,
    stabiliser: &mut Stabiliser,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let reach = GROUP_REACH * i64::from(soup.rule.reach());
    let mut groups = clusters(rest.cells().collect(), reach, progress)?;
    tiny_sort::stable::sort_by_key(&mut groups, Vec::len);
    let mut codes = Vec::new();
    let mut grows = false;
    for cells in groups {
        let group = soup.with_colony(rest.intersection(&cells.into_iter().collect()));
        let is_too_large = group.population() > MAX_GROWTH_FACTOR * soup.population();
        match growth_code(if is_too_large { soup } else { &group }, options, progress)? {
            GrowthCode::Linear(code) if !is_too_large => {
                codes.push(code);
                grows = true;
            }
            // The copies of a replicator are far apart, but will meet again. So all the groups are one thing.
            GrowthCode::Linear(code) | GrowthCode::Irregular(code) => {
                return Ok(vec![code]);
            }
            GrowthCode::Level => {
                let ending = stabiliser.run(&group.colony, progress)?;
                if ending.fate != Fate::Settled {
                    return Ok(vec![PATHOLOGICAL.into()]);
                }
                codes.extend(ending.objects.iter().map(|object| code_of(&object.shape).into()));
            }
        }
    }
    // If nothing grows, the groups have only settled because they were taken apart.
    Ok(if grows { codes } else { vec![PATHOLOGICAL.into()] })
}
