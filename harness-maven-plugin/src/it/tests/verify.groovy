def log = new File(basedir, 'build.log').text
assert (log =~ /Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.* example.CoveredTest/).count == 2
assert log =~ /Tests run: 2, Failures: 0, Errors: 0, Skipped: 0.* example.ModularTest/
