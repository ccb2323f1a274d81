#pragma once

#include <string>

#include "web/web.hpp"

namespace tandem::detail::host {

/// The secret that opens whatever shows hidden state.
class AdminToken {
 public:
  /// It is read from `file`, or drawn if that is empty. Throws UsageError.
  explicit AdminToken(const std::string& file = "");

  const std::string& text() const { return text_; }
  /// As `?token=`, or in an Authorization header.
  static std::string shown_by(Target target);
  bool is(std::string_view shown) const;
  static Response refusal();

 private:
  std::string text_;
};

}  // namespace tandem::detail::host
