#pragma once

// What a game's view works with: picture, sound and controls.
#include <tandem/render/canvas.hpp>
#include <tandem/render/colour.hpp>
#include <tandem/render/controls.hpp>
#include <tandem/render/overlay.hpp>
#include <tandem/render/preferences.hpp>
#include <tandem/render/sound.hpp>
#include <tandem/render/widgets.hpp>
