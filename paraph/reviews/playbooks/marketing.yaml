name: marketing
version: 1
title: Financial promotion
description: >
  Tests the words of an investment promotion for retail clients against COBS 4 of the FCA Handbook
  and FINRA Rule 2210. It cannot judge prominence or truth, and leaves out credit, mortgages,
  insurance and the rules for particular funds. A starting point for your own policy, not legal advice.
language: english
keywords:
  - invest | investing | investors | investments | savings | pension | portfolio | crypto* | bitcoin
  - your money | your capital | your investment | past performance | capital at risk | returns | yield

facts:
  - id: market
    question: Whose rules apply, the FCA's (uk) or FINRA's (us)? Leave it out for both.
    values: [uk, us]
  - id: past-performance
    question: Does it give any past performance?
  - id: forecast
    question: Does it give any future performance?
  - id: tax
    question: Does it mention any tax treatment?
  - id: comparison
    question: Does it compare investments, services or firms?
  - id: testimonial
    question: Does it have a testimonial about advice or performance?
  - id: high-risk
    question: Is it for a cryptoasset or for a security that is not readily realisable?

requirements:
  - id: firm-named
    title: The firm is named
    statement: The promotion gives the name of the firm that is responsible for it.
    position: required
    severity: high
    source: FCA COBS 4.5.2R(1) and 4.5A.3R(2)(a); FINRA Rule 2210(d)(3)
    guidance: A product's name is not enough. FINRA asks for the member's name to be prominent.
    examples:
      - Issued by Example Investments Limited, which is authorised and regulated by the Financial Conduct Authority.
      - Securities are offered through Example Securities LLC, member FINRA and SIPC.
    suggested_wording: Issued by [name of the firm].

  - id: capital-at-risk
    title: The risk of loss is stated
    statement: The promotion says that the investor can lose money.
    position: required
    severity: critical
    source: FCA COBS 4.2.4G(1) and 4.5.2R(2); FINRA Rule 2210(d)(1)(D)
    guidance: >
      No wording is prescribed, so look for other words before you fail it. Look at the page too:
      the warning must be as easy to see as the benefits.
    check:
      phrase:
        # A bare "risk of loss" would also pass "We eliminate the risk of loss".
        - capital at risk | capital is at risk | money is at risk | investment is at risk
        - possible loss of principal | possible loss of capital | including loss of principal
        - including the loss of principal | involve* risk of loss | involve* a risk of loss
        - involve* the risk of loss | substantial risk of loss | significant risk of loss
        - investment* can go down | investment* may go down | investment* can fall | investment* may fall
        - investment* can go up as well as down | investment* can go up and down
        - investment* can rise as well as fall
        - income from them can go down | income from them can fall | income from it can go down
        - income from it can fall | value can go down | value can fall | get back less than
        - may lose value | you may lose money | you could lose money | you can lose money
        - lose some or all | lose all the money | lose all your money
    examples:
      - The value of investments can go down as well as up.
    suggested_wording: Your capital is at risk, and you may get back less than you put in.

  - id: words-of-safety
    title: No words that promise safety
    statement: The promotion calls an investment or its return guaranteed, safe or free of risk.
    position: forbidden
    severity: critical
    source: FCA COBS 4.2.1R and 4.2.5G; FINRA Rule 2210(d)(1)(B)
    guidance: >
      Such a word may be used only where it is true and is explained. The check knows the usual
      phrases, and a promise in other words is for the next requirement.
    check:
      phrase:
        - guaranteed | we guarantee | our guarantee | guarantees you | assured return* | returns are assured
        - risk free | riskless | zero risk | no risk | without risk | without any risk | without the risk
        - none of the risk | free of risk | free from risk | no downside | sure thing
        - cannot lose | can't lose | never lose | won't lose | will not lose | nothing to lose
        - capital protected | fully protected | 100% protected | capital is protected | principal protected
        - completely safe | totally safe | perfectly safe | 100% safe | 100% secure | safe and secure
        - safe investment* | secure investment* | secure returns | safe returns | safe way | safe as houses
        - money is safe | capital is safe | savings are safe | investment is safe | investment is secure
    examples:
      - Earn a guaranteed return with no risk.
    suggested_wording: The value of your investment can go down as well as up.

  - id: overstated
    title: Nothing is promised or overstated
    statement: The promotion promises a gain, exaggerates a benefit, or plays down a risk.
    position: forbidden
    severity: critical
    source: FCA COBS 4.2.1R and 4.5.2R(4); FINRA Rule 2210(d)(1)(A) and (B)
    guidance: Read it whole, as its audience would. True statements can mislead together.
    examples:
      - Double your money in a year with the best fund on the market.
      - Watch your wealth grow every month, whatever the markets do.
    suggested_wording: The fund aims to grow your money over five years or more, and may not succeed.

  - id: regulator-endorses
    title: No regulator is said to approve it
    statement: The promotion says that a regulator approves or endorses the product or the firm.
    position: forbidden
    severity: high
    source: FCA COBS 4.5A.16R; FINRA Rule 2210(e)
    guidance: >
      A true statement that the firm is authorised, or is a member, is allowed. The check knows the
      usual phrases, so look for the same claim in other words.
    check:
      phrase:
        - FCA approv* | FCA endors* | FCA backed | FCA recommend* | FCA certified | FCA has approved
        - FINRA approv* | FINRA endors* | FINRA backed | FINRA recommend* | FINRA has approved
        - SEC approv* | SEC endors* | SEC backed | SEC recommend* | SEC has approved
        - approved by the FCA | endorsed by the FCA | backed by the FCA | recommended by the FCA
        - approved by the SEC | endorsed by the SEC | backed by the SEC | recommended by the SEC
        - approved by FINRA | endorsed by FINRA | backed by FINRA | recommended by FINRA | certified by FINRA
        - approved by the Financial Conduct Authority | endorsed by the Financial Conduct Authority
        - approved by the Securities and Exchange Commission | endorsed by the Securities and Exchange Commission
        - regulator approved | approved by the regulator | endorsed by the regulator
    examples:
      - This plan is FCA approved.
    suggested_wording: "[Name of the firm] is authorised and regulated by [its regulator]."

  - id: past-performance-warning
    title: Past performance has its warning
    statement: The promotion warns that past performance is no reliable indicator of future results.
    position: required
    severity: high
    source: FCA COBS 4.6.2R(4) and 4.5A.10R; FINRA Rule 2210(d)(1)(F)
    when: {past-performance: yes}
    guidance: >
      The FCA asks for a prominent warning. FINRA forbids any suggestion that past performance will
      recur, and a warning is the usual way to avoid one.
    check:
      phrase:
        - past performance is not a reliable indicator | past performance is not a reliable guide
        - past performance is not a guide | past performance is no guide | past performance is not indicative
        - past performance is no guarantee | past performance is not a guarantee
        - past performance does not guarantee | past performance does not predict
        - past performance isn't a guide | past performance isn't a reliable indicator
    examples:
      - Past performance is not a reliable indicator of future results.
    suggested_wording: >
      These figures refer to the past. Past performance is not a reliable indicator of future results.

  - id: five-years
    title: Past performance covers five whole years
    statement: >
      The promotion gives performance for each of the last five complete twelve-month periods, or for
      the investment's whole life if that is shorter.
    position: required
    severity: medium
    source: FCA COBS 4.6.2R(1) and (2), and 4.5A.10R
    when: {market: uk, past-performance: yes}
    guidance: Look at the page too, since past performance must not be its most prominent feature.
    examples:
      - Returns for the twelve months to 30 June in each of the last five years were as follows.
    suggested_wording: Returns for the twelve months to [date] in each of the last five years were [figures].

  - id: performance-source
    title: Past performance has its period and source
    statement: The promotion states the period and the source of its performance figures.
    position: required
    severity: medium
    source: FCA COBS 4.6.2R(3), (5) and (6), and 4.5A.10R
    when: {market: uk, past-performance: yes}
    guidance: >
      Figures that are gross of charges must show the effect of those, and figures in another
      currency must name it and warn of exchange rates.
    examples:
      - "Source: Example Data, total return in sterling after fees, from 1 July 2020 to 30 June 2025."
    suggested_wording: "Source: [provider], from [date] to [date], in [currency], after charges."

  - id: forecast-warning
    title: A forecast has its warning
    statement: The promotion warns that forecasts are no reliable indicator of future performance.
    position: required
    severity: high
    source: FCA COBS 4.6.7R and 4.5A.14R
    when: {market: uk, forecast: yes}
    guidance: It must also rest on reasonable assumptions, and not on simulated past performance.
    check:
      phrase:
        - forecasts are not a reliable indicator | projections are not a reliable indicator
        - forecast is not a reliable indicator | forecasts are not a reliable guide
    examples:
      - Forecasts are not a reliable indicator of future performance.
    suggested_wording: Forecasts are not a reliable indicator of future performance.

  - id: projection
    title: Performance is not projected
    statement: The promotion predicts or projects the performance of an investment or a strategy.
    position: forbidden
    severity: high
    source: FINRA Rule 2210(d)(1)(F)
    when: {market: us}
    guidance: >
      The rule excepts an illustration of a mathematical principle, an analysis tool under Rule 2214
      and a price target in research. Check for newer exceptions, which FINRA has proposed.
    examples:
      - We expect the fund to return 12% a year over the next five years.
    suggested_wording: The fund seeks long-term growth. Its results will vary.

  - id: tax-warning
    title: Tax treatment has its warning
    statement: The promotion says that tax treatment depends on each client's circumstances and may change.
    position: required
    severity: medium
    source: FCA COBS 4.5.7R and 4.5A.8R
    when: {market: uk, tax: yes}
    guidance: Both halves are needed, and must be prominent.
    examples:
      - Tax treatment depends on your individual circumstances and may change in the future.
    suggested_wording: Tax treatment depends on your own circumstances, and may change in the future.

  - id: tax-free
    title: A claim to be tax-free says which taxes
    statement: >
      The promotion calls income tax-free or tax-exempt without saying which taxes apply, or where
      tax is only deferred.
    position: forbidden
    severity: medium
    source: FINRA Rule 2210(d)(4)(A) and (B)
    when: {market: us, tax: yes}
    guidance: Income that is free of every applicable tax may be called tax-free without more.
    examples:
      - Enjoy tax-free income from municipal bonds.
    suggested_wording: Income is free of federal income tax, and may be subject to state and local taxes.

  - id: comparison-fair
    title: A comparison gives the material differences
    statement: The promotion gives the material differences between the things that it compares.
    position: required
    severity: medium
    source: FCA COBS 4.5.6R; FINRA Rule 2210(d)(2)
    when: {comparison: yes}
    guidance: >
      FINRA lists objectives, costs, liquidity, safety, guarantees, fluctuation and tax. The FCA asks
      for a comparison to be meaningful, fair and balanced.
    examples:
      - Unlike a savings account, the fund is not insured, charges a fee and can fall in value.
    suggested_wording: Unlike [the alternative], this investment [its material differences].

  - id: testimonial-warning
    title: A testimonial has its warnings
    statement: >
      The promotion says that a testimonial may not represent other customers' experience, and is no
      guarantee of future performance.
    position: required
    severity: medium
    source: FINRA Rule 2210(d)(6)(B)
    when: {market: us, testimonial: yes}
    guidance: If more than 100 dollars in value was paid for it, it must also say that it was paid for.
    examples:
      - This testimonial may not be representative of other customers and is no guarantee of future success.
    suggested_wording: >
      This customer's experience may differ from that of others, and is no guarantee of future
      performance or success.

  - id: high-risk-warning
    title: A high-risk investment has the prescribed warning
    statement: The promotion has the warning not to invest unless prepared to lose all the money.
    position: required
    severity: critical
    source: FCA COBS 4.12A.10R and 4.12A.11R
    when: {market: uk, high-risk: yes}
    guidance: >
      The check finds the first sentence. The second differs by product, and online the warning
      needs a link to a summary of the risks, so compare the rest with the rule.
    check:
      phrase: Don't invest unless you're prepared to lose all the money you invest
    examples:
      - Don't invest unless you're prepared to lose all the money you invest.
    suggested_wording: >
      Don't invest unless you're prepared to lose all the money you invest. [The rest of the warning
      that is prescribed for the product.]

  - id: incentive
    title: A high-risk investment has no incentive
    statement: The promotion offers a bonus, a gift or another incentive to invest.
    position: forbidden
    severity: critical
    source: FCA COBS 4.12A.7R
    when: {market: uk, high-risk: yes}
    guidance: Rewards for referring a friend, cashback and free assets count. Research tools do not.
    examples:
      - Refer a friend and you both get a bonus of 50 pounds.
      - Sign up today and get free bitcoin or cashback on your first deposit.
    suggested_wording: Read the summary of the risks before you decide whether to invest.
