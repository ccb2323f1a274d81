#pragma once

#include <tandem/replica/wire/miss_report.hpp>

#include "scene.hpp"

namespace tandem::detail {

/// Finds what changed the course of a row that a display extrapolated wrongly. The scene begins a
/// snapshot before the guess does. Nothing if the row was not there.
std::optional<Explanation> explain_guess(Scene& scene, PlayerId player,
                                         const StallReport::Guess& guess);

}  // namespace tandem::detail
