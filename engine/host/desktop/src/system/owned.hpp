#pragma once

#include <memory>

namespace tandem::detail::desktop {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

/// A C library's object, and the function that releases it.
template <class Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;

}  // namespace tandem::detail::desktop
