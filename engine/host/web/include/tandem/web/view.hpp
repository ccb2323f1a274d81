#pragma once

#include <memory>

#include <tandem/player/hosted_view.hpp>

namespace tandem::detail::web {

/// Defined by the file that `tandem_game` writes for each game.
std::unique_ptr<host::HostedView> make_view();

}  // namespace tandem::detail::web
