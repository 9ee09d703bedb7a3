"""A toy subject: how many sets of tyres a driver used, going by his stops."""
