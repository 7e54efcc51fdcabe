def comparison = { name -> new groovy.json.JsonSlurper().parse(new File(basedir, "target/${name}.json")).comparisons[0] }
assert comparison('released').verdict == 'slower'
assert comparison('jar').baseline.withGcNs >= 20e6
assert comparison('mark9/comparison').pairs == 0
assert new File(basedir, 'target/mark9/comparison.md').text.contains('| LibraryBench.work')
def log = new File(basedir, 'build.log').text
assert log.contains('example.LibraryBench.work is slower')
assert log.contains('missing.json does not exist')
assert new groovy.json.JsonSlurper().parse(new File(basedir, 'target/released.json')).unmatched*.reason == ['added']
assert comparison('git').explanation.methods[0].method == 'example.Library.work'
assert new File(basedir, 'target/git.md').text.startsWith('**Regression: 1 slower')
assert new File(basedir, 'target/mark9/comparison.html').text.contains('with uncommitted changes')
