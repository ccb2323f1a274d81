#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tandem::detail {

/// The start of `text` that is well-formed, cut to at most `max_bytes`. The cut never splits what
/// reads as one character: a letter and its marks, a conjunct, an emoji sequence or a flag.
std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes);

/// Without malformed bytes, control characters, line breaks and overrides of direction.
std::string plain_text(std::string_view text);

/// Without malformed bytes, control characters, overrides of direction, and whatever is blank at
/// either end; cut as by `utf8_prefix`. Empty if nothing of it would be seen.
std::string clean_name(std::string_view text, std::size_t max_bytes);

}  // namespace tandem::detail
