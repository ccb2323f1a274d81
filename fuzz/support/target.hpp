#pragma once

// What each fuzzer defines, and the tools that they share. See docs/fuzzing.md.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/core/bytes.hpp>

namespace tandem::detail::fuzz {

void try_input(Bytes input);
/// Inputs that get past the first checks, from which mutation starts.
std::vector<Buffer> seeds();

/// Ends the process with that complaint, which the fuzzer reports as a finding.
void require(bool holds, std::string_view promise);

inline Buffer buffer_of(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string string_of(Bytes bytes) { return {bytes.begin(), bytes.end()}; }

/// A change to a packet that is yet to be seen. Most of a real packet survives it, so it reaches
/// deeper than any bytes that a fuzzer could invent.
struct Damage {
  enum Kind : std::uint8_t { flip, overwrite, insert, cut, kinds };

  Kind kind = flip;
  std::size_t place = 0;
  Buffer bytes;

  void apply(Buffer& packet) const;
};

/// An input, read as a series of choices. After its end, each is 0.
class Script {
 public:
  explicit Script(Bytes input) : rest_(input) {}

  bool ended() const { return rest_.empty(); }
  std::uint8_t byte();
  std::size_t below(std::size_t limit) { return byte() % limit; }
  /// A length in one byte, or in two if it is over 127, and that many bytes.
  Buffer piece();
  Damage damage();
  Bytes rest() const { return rest_; }

  /// The reverse of `piece`, for seeds.
  static void add_piece(Buffer& script, Bytes piece);
  /// Scripts that make every kind of choice, for a target in which any script means something.
  static std::vector<Buffer> random_ones();

 private:
  Bytes rest_;
};

}  // namespace tandem::detail::fuzz
