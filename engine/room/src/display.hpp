#pragma once

#include <cstddef>
#include <vector>

#include <tandem/frame/detail/frame_data.hpp>
#include <tandem/replica/client/predictor.hpp>

#include "mirror.hpp"
#include "reporter.hpp"
#include "smoothing.hpp"

namespace tandem::detail {

/// Makes one table's part of each frame, from predicted rows and the server's past.
class TableDisplay {
 public:
  static constexpr Duration longest_extrapolation = 250ms;

  struct Moment {
    Time now;
    double input_tick;
    double display_tick;
  };

  TableDisplay(const GameInfo& game, std::size_t table, PlayerId me, Mirror& mirror,
               Predictor& predictor, Reporter& reporter);

  /// The predictor has just replaced its line.
  void absorb_correction(const Moment& moment);

  /// Says whether any row had to be extrapolated for want of a snapshot.
  bool show(const Moment& moment, ShownTable& shown);

 private:
  /// Where a displayed row came from.
  struct Source {
    bool predicted = false;
    Slot life = 0;  ///< For the others: which track.
    Appearance how = Appearance::entered_view;
    Tick newest = 0;  ///< Of that track, when it was shown.
  };

  struct Ended {
    Id id;
    Time when;
  };

  bool shows_now(PlayerId owner) const;
  bool shows_predicted(const RowHead& head) const;
  bool led_by_prediction(const Track& track) const;
  double tick_for_tracks(const Moment& moment) const;
  bool has_ended(Id id) const;

  void read_predicted(const Predictor::Line& line, std::size_t index, double input_tick,
                      void* row) const;
  void add_predicted(std::size_t index, const Moment& moment, ShownTable& shown);
  bool add_tracked(Track& track, const Moment& moment, ShownTable& shown);
  /// `row_` holds what should have been shown in its place.
  void report_guess(const Track& track, const void* shown, Tick from);
  void list_comings_and_goings(const Moment& moment, ShownTable& shown);
  void list_vanished(std::size_t was, const Moment& moment, ShownTable& shown);
  void list_fleeting(const Moment& moment, ShownTable& shown);

  const TableInfo* info_;
  std::size_t table_;
  PlayerId me_;
  Mirror* mirror_;
  Predictor* predictor_;
  Reporter* reporter_;
  Track::Reach reach_;
  Smoothing smoothing_;
  Moment previous_moment_{};
  std::vector<Source> sources_, previous_sources_;
  TableData extrapolated_, previously_extrapolated_;  ///< As they were before any smoothing.
  std::vector<Ended> ended_;  ///< Predicted rows whose end has been shown, for a while.
  std::vector<std::byte> row_, other_row_;
};

}  // namespace tandem::detail
