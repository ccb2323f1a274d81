#pragma once

// What a game's view works with: picture, sound and controls.
#include <tandem/render/buttons.hpp>
#include <tandem/render/canvas.hpp>
#include <tandem/render/captions.hpp>
#include <tandem/render/coach.hpp>
#include <tandem/render/colour.hpp>
#include <tandem/render/controls.hpp>
#include <tandem/render/preferences.hpp>
#include <tandem/render/sound.hpp>
#include <tandem/render/widgets.hpp>
#include <tandem/render/words.hpp>
