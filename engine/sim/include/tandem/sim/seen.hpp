#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/sim/detail/history.hpp>
#include <tandem/sim/tables.hpp>

namespace tandem {

/// A table as one player saw it. Its entries are copies.
template <class Row>
class SeenRows : public detail::Indexed<SeenRows<Row>> {
 public:
  struct Seen {
    Id id;
    PlayerId owner;
    Row row;
  };

  /// Some of the rows, for a range-based `for`.
  class Nearby {
   public:
    struct Iterator {
      Seen operator*() const { return nearby->rows_[index]; }
      Iterator& operator++() {
        index = nearby->first_from(index + 1);
        return *this;
      }
      bool operator==(std::nullptr_t) const { return index == nearby->rows_.size(); }

      const Nearby* nearby;
      std::size_t index;
    };

    Nearby(const SeenRows& rows, Vec centre, double reach)
        : rows_(rows), centre_(centre), reach_(reach) {
      if (rows.rewound_.strips != nullptr) found_ = rows.rewound_.all_within(centre, reach);
    }

    Iterator begin() const { return {this, first_from(0)}; }
    std::nullptr_t end() const { return nullptr; }

   private:
    std::size_t first_from(std::size_t index) const {
      const detail::Rewound& rewound = rows_.rewound_;
      if (rewound.strips == nullptr) return rewound.next_within(index, centre_, reach_);
      const auto next = std::lower_bound(found_.begin(), found_.end(), index);
      return next == found_.end() ? rows_.size() : *next;
    }

    SeenRows rows_;
    Vec centre_;
    double reach_;
    std::vector<std::uint32_t> found_;
  };

  explicit SeenRows(detail::Rewound rewound) : rewound_(rewound) {}

  std::size_t size() const { return rewound_.before->size(); }

  Seen operator[](std::size_t index) const {
    Seen seen{rewound_.before->head(index).id, rewound_.before->head(index).owner, {}};
    rewound_.read(index, &seen.row);
    return seen;
  }

  /// Those whose position is within `reach`. The others cost far less than reading them would.
  Nearby near(Vec centre, double reach) const {
    static_cast<void>(&detail::position_of_row<Row>);  // For its check.
    return {*this, centre, reach};
  }

 private:
  detail::Rewound rewound_;
};

}  // namespace tandem
