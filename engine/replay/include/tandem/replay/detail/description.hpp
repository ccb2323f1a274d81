#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/sim/detail/info.hpp>

namespace tandem::detail {

/// What a recording says of the game that made it: enough to show its key frames without the game,
/// and to tell whether another build can run it.
class Description {
 public:
  static void write(const ServerInfo& server, BitWriter& out);

  Description() = default;
  Description(Description&&) noexcept = default;
  Description& operator=(Description&&) = default;
  ~Description() = default;

  /// Fails `in` if it is malformed.
  void read(BitReader& in);

  /// With their names, kinds and ranges, but no defaults.
  const std::vector<TableInfo>& tables() const { return tables_; }
  const Layout& options() const { return *options_; }
  int tick_rate() const { return tick_rate_; }

  /// Why that game cannot run the recording; or empty.
  std::string obstacle_for(const ServerInfo& server) const;
  /// How its list of rules differs, which may explain a divergence; or empty.
  std::string rules_changed_in(const ServerInfo& server) const;

 private:
  std::string_view read_name(BitReader& in);
  const Layout& read_layout(BitReader& in);
  Node read_node(BitReader& in, Layout& layout, int depth);
  void read_elements(BitReader& in, Layout& layout, Node& list, int depth);

  // What the layouts refer to.
  std::deque<std::string> names_;
  std::deque<std::vector<std::string_view>> enumerators_;
  std::deque<Layout> layouts_;
  std::size_t leaves_ = 0;

  int tick_rate_ = 1;
  int rewind_ms_ = 0;
  std::vector<TableInfo> tables_;
  std::vector<const Layout*> messages_;
  const Layout* options_ = nullptr;
  std::vector<std::string_view> rules_;
};

}  // namespace tandem::detail
