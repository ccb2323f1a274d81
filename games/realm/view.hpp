#pragma once

#include <tandem/frame.hpp>
#include <tandem/render.hpp>

#include "rules.hpp"

namespace realm {

struct RealmView {
  Input input(const Controls& /*controls*/) { return {}; }
  void draw(const Frame<Realm>& /*frame*/, Canvas& /*canvas*/) {}
};

}  // namespace realm
