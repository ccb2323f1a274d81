# A hundred seeds, over all games.
foreach(first 1 26 51 76)
  add_test(NAME storm.from_${first} COMMAND arcade sim --storm --seed ${first} --seeds 25)
endforeach()
