"""A log-bilinear model (Mnih and Kavukcuoglu 2013), which scores a word by many words before it."""
