#pragma once

#include <cstddef>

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
    Nearby(const SeenRows& rows, Vec centre, double reach)
        : rows_(rows), centre_(centre), reach_(reach) {
      skip_distant();
    }

    Nearby begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    Seen operator*() const { return rows_[index_]; }
    Nearby& operator++() {
      ++index_;
      skip_distant();
      return *this;
    }
    bool operator==(std::nullptr_t) const { return index_ == rows_.size(); }

   private:
    void skip_distant() { index_ = rows_.rewound_.next_within(index_, centre_, reach_); }

    SeenRows rows_;
    Vec centre_;
    double reach_;
    std::size_t index_ = 0;
  };

  explicit SeenRows(detail::Rewound rewound) : rewound_(rewound) {}

  std::size_t size() const { return rewound_.before->size(); }

  Seen operator[](std::size_t index) const {
    Seen seen{rewound_.before->head(index).id, rewound_.before->head(index).owner, {}};
    rewound_.read(index, &seen.row);
    return seen;
  }

  /// Those whose position is within `reach`. The others cost far less than reading them would.
  Nearby around(Vec centre, double reach) const {
    static_assert(
        requires(Row row) { row.pos.x; } || requires(Row row) { row.position.x; },
        "Tandem: around() needs a row with a field named pos or position");
    return {*this, centre, reach};
  }

 private:
  detail::Rewound rewound_;
};

}  // namespace tandem
