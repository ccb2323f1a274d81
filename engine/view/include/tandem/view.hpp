#pragma once

// All that a game's view needs: frames, and the picture, sound and controls. See docs/views.md.
#include <tandem/frame/frame.hpp>
#include <tandem/render/render.hpp>
