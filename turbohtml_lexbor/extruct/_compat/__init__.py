"""What gives extruct's results, quirks included. The modules one level up mirror extruct's own."""
