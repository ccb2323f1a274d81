#pragma once

// Shapes, the circles that move among them, and an index of those that stay put.
#include <tandem/geometry/box_tree.hpp>
#include <tandem/geometry/obstacles.hpp>
#include <tandem/geometry/shape.hpp>
#include <tandem/geometry/trace.hpp>
