# Writes the code point ranges that start and continue an identifier, as C++ arrays.
# Tint follows Unicode 14, so characters added since are left out.
use strict;
use warnings;

open my $out, '>', $ARGV[0] or die "cannot write $ARGV[0]: $!";
my $characters = join '', map { chr } 0x80 .. 0xD7FF, 0xE000 .. 0xEFFFD;
for (['identifierStart', qr/(?[ \p{XID_Start} & \p{In=14.0} ])+/],
     ['identifierContinue', qr/(?[ \p{XID_Continue} & \p{In=14.0} ])+/]) {
  my ($name, $run) = @$_;
  print $out "constexpr llvm::sys::UnicodeCharRange $name\[] = {\n";
  printf $out "    {0x%X, 0x%X},\n", ord $1, ord substr $1, -1 while $characters =~ /($run)/g;
  print $out "};\n";
}
