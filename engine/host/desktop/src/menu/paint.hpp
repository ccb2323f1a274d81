#pragma once

#include <vector>

#include <tandem/render/canvas.hpp>

#include "menu/form.hpp"

namespace tandem::detail::desktop {

/// Draws the form's page over what is on the canvas, and gives the covers that go over that.
/// `density` is the display's.
std::vector<Cover> paint(Form& form, Canvas& canvas, Fonts& fonts, double density);

}  // namespace tandem::detail::desktop
