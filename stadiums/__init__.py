"""Teams' grounds: the shop, petitions, upkeep and the drawing."""
