#include "admin/token.hpp"

#include <fmt/core.h>
#include <openssl/crypto.h>

#include "failure.hpp"
#include "io/files.hpp"
#include "io/process.hpp"
#include "io/text.hpp"
#include "web/query.hpp"

namespace tandem::detail::host {

AdminToken::AdminToken(const std::string& file) {
  if (file.empty()) {
    text_ = fmt::format("{:016x}{:016x}", system_random(), system_random());
    return;
  }
  text_ = read_small_file(file);
  text_.erase(text_.find_last_not_of(" \r\n") + 1);
  if (text_.starts_with("\xef\xbb\xbf")) text_.erase(0, 3);
  if (text_.size() < 16 || text_.size() > 200 || !is_made_of(text_, "-_")) {
    throw UsageError(file +
                     ": an admin token has 16 to 200 letters, digits, hyphens and underscores");
  }
}

std::string AdminToken::shown_by(Target target) {
  return query_value(target.query, "token").value_or(std::string(target.bearer));
}

bool AdminToken::is(std::string_view shown) const {
  return shown.size() == text_.size() &&
         CRYPTO_memcmp(shown.data(), text_.data(), shown.size()) == 0;
}

Response AdminToken::refusal() {
  return {.status = 401,
          .body = "This needs the admin token, which the server prints when it starts.\n"};
}

}  // namespace tandem::detail::host
