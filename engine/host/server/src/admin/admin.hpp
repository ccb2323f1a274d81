#pragma once

#include <optional>
#include <string>

#include "admin/inspector.hpp"
#include "admin/token.hpp"

namespace tandem::detail::host {

class DatagramPort;

/// Guards the routes that show hidden state: /metrics, and all under /inspect/.
class Admin {
 public:
  /// Throws UsageError.
  Admin(const detail::Program& program, const ServerConfig& server, Lobby& lobby,
        Hindsight& hindsight);

  const std::string& token() const { return token_.text(); }

  /// Nothing if the path is none of these. `port` may be null.
  std::optional<Response> get(Target target, const DatagramPort* port);
  std::optional<Response> post(Target target);

 private:
  /// Nothing if it shows the token.
  std::optional<Response> refusal_for(Target target);

  AdminToken token_;
  EmbeddedFiles files_;
  Lobby& lobby_;
  const Hindsight& hindsight_;
  Inspector inspector_;
};

}  // namespace tandem::detail::host
